#include "game/io/pl-open.h"

#include "game/finder/pl-finder.h"
#include "game/finder/pl-trial.h"
#include "game/lift/pl-lifted-rom.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-overlap.h"
#include "game/storage/pl-storage.h"

static const PlPart *const parts[] = {
    [PL_PART_AREAS] = &pl_part_areas,         [PL_PART_WORLDS] = &pl_part_worlds,
    [PL_PART_MAZES] = &pl_part_mazes,         [PL_PART_TILES] = &pl_part_tiles,
    [PL_PART_COLOURS] = &pl_part_colours,     [PL_PART_METATILES] = &pl_part_metatiles,
    [PL_PART_TEXT] = &pl_part_text,           [PL_PART_TITLE] = &pl_part_title,
    [PL_PART_RECORDING] = &pl_part_recording, [PL_PART_RULES] = &pl_part_rules,
    [PL_PART_MUSIC] = &pl_part_music,         [PL_PART_TUNE_CHOICES] = &pl_part_tune_choices,
};
G_STATIC_ASSERT(G_N_ELEMENTS(parts) == PL_N_PARTS);

static const PlStorage *choose_storage(const PlLayout *layout)
{
    if (pl_layout_has(layout, PL_SYMBOL_AREA_BANKS))
        return &pl_storage_banked;
    return pl_layout_has_overlays(layout) ? &pl_storage_overlaid : &pl_storage_flat;
}

static PlLayout *find_layout(PlRom *rom, GError **error)
{
    g_autoptr(GError) cause = NULL;
    PlLayout *layout = pl_layout_find(rom, &cause);

    if (layout != NULL)
        return layout;

    g_autofree char *damage = pl_damage_explain_no_levels(rom);
    if (damage != NULL && cause->code == PL_GAME_ERROR_NOT_THE_GAME)
        g_set_error_literal(error, cause->domain, cause->code, damage);
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

PlGame *pl_game_new(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    PlLayout *layout = find_layout(rom, error);
    if (layout == NULL)
        return NULL;
    pl_trial_find_art(layout, rom);
    if (!layout->is_lifted)
        layout->abilities = pl_rom_foresee_abilities(rom, layout);

    const PlStorage *storage = choose_storage(layout);
    g_autoptr(PlGame) game = pl_game_begin(rom, layout, parts);
    pl_game_get_origin(game)->storage = storage;
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        if (!pl_part_is_in_place(parts[id]) && !parts[id]->read(game, error))
            return NULL;
    }
    pl_damage_survey(game);
    pl_overlap_survey(game);
    storage->find_room(game);
    pl_game_finish(game);
    return g_steal_pointer(&game);
}

PlGame *pl_game_move_to_rom(const PlGame *game, PlRom *rom)
{
    g_autoptr(PlGame) moved = pl_game_new(rom, NULL);

    if (moved == NULL)
        return NULL;
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        if (!pl_part_is_in_place(parts[id]) && !parts[id]->equal(pl_game_get_original(game), moved))
            return NULL;
    }
    pl_game_take_states(moved, game);
    /* Each area is encoded for what the new ROM can do. */
    for (guint i = 0; i < pl_game_get_n_areas(moved); i++) {
        const PlArea *area = pl_game_get_area_at(moved, i);

        if (area->abilities != pl_game_get_layout(moved)->abilities)
            pl_game_edit_area(moved, area->id);
    }
    return g_steal_pointer(&moved);
}
