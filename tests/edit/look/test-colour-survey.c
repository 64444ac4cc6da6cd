/* Which colours a tile or figure really uses, and what is said to share them. */
#include "edit/look/pl-colour-survey.h"
#include "game/art/pl-metatiles.h"
#include "game/parts/pl-keys.h"
#include "render/pl-render.h"
#include "support/test-run.h"

static PlImage *draw(const PlGame *game, const PlSubject *subject)
{
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &subject->theme);

    return subject->kind == PL_SUBJECT_FIGURE ? pl_render_figure(art, &subject->figure)
                                              : pl_render_metatile(art, subject->metatile);
}

static gboolean is_offered(const GArray *rows, const PlColourTable *table, const char *key)
{
    for (guint i = 0; i < rows->len * PL_N_COLOUR_SLOTS; i++) {
        const PlColourRow *row = &g_array_index(rows, PlColourRow, i / PL_N_COLOUR_SLOTS);
        guint slot = i % PL_N_COLOUR_SLOTS;

        if (row->slots >> slot & 1) {
            g_autofree char *own = pl_colour_get_key(
                pl_colour_table_find_owner(table, table->colours[row->source][slot].offset));

            if (g_str_equal(own, key))
                return TRUE;
        }
    }
    return FALSE;
}

static GArray *list_subjects(const PlGame *game, PlTheme theme)
{
    const PlEnemyKind kinds[] = { PL_ENEMY_GOOMBA, PL_ENEMY_RED_KOOPA, PL_ENEMY_BOWSER };
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(PlSubject));
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &theme);

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (metatile % 2 == 0 && pl_metatile_exists(art->layout, metatile))
            g_array_append_vals(subjects, &(PlSubject){ PL_SUBJECT_METATILE, theme, metatile }, 1);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        PlSubject subject = { PL_SUBJECT_FIGURE, theme };

        subject.figure = pl_figure_for_enemy(art, &(PlEnemy){ .kind = kinds[i], .row = 8 });
        g_array_append_val(subjects, subject);
    }
    return subjects;
}

/* A colour is offered if, and only if, changing it changes the picture. */
static void check_subjects(const PlGame *game, const GArray *subjects, const PlSetting *setting)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    PlColourTable table;

    pl_colour_table_read(&table, pl_game_get_layout(game));
    g_assert_true(pl_game_set(edited, setting->key,
                              g_str_equal(setting->value, "0x14") ? "0x24" : "0x14", NULL));
    for (guint i = 0; i < subjects->len; i++) {
        PlSubject subject = g_array_index(subjects, PlSubject, i);
        g_autoptr(GArray) rows = pl_subject_list_colours(&subject, pl_game_get_layout(game));

        if (g_str_has_prefix(setting->key, "colour.coins."))
            subject.theme.coin_step = setting->key[strlen("colour.coins.")] - '1';

        g_autoptr(PlImage) before = draw(game, &subject);
        g_autoptr(PlImage) after = draw(edited, &subject);
        g_assert_cmpint(is_offered(rows, &table, setting->key), ==, !pl_image_equal(before, after));
    }
}

static void test_subjects(PlGame *game)
{
    const PlTheme themes[] = {
        { { PL_AREA_OVERWORLD }, PL_COLOURS_GREY },
        { { PL_AREA_WATER }, PL_COLOURS_SNOW, .mushrooms = TRUE },
    };
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_COLOURS);

    for (gsize theme = 0; theme < G_N_ELEMENTS(themes); theme++) {
        g_autoptr(GArray) subjects = list_subjects(game, themes[theme]);

        for (guint i = 0; i < settings->len; i++)
            check_subjects(game, subjects, &g_array_index(settings, PlSetting, i));
    }
}

static void test_keys_of_slots(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    const struct {
        PlTheme theme;
        gboolean boss;
        guint slot;
        const char *key;
    } cases[] = {
        { { { PL_AREA_OVERWORLD } }, FALSE, PL_SPRITE_SLOT(2, 0), "colour.sky.overworld" },
        { { .colour_mode = PL_COLOURS_GREY }, FALSE, 1, "colour.castle.background-0.1" },
        { { .colour_mode = PL_COLOURS_GREY }, FALSE, 14, "colour.water.background-3.2" },
        { { .outfit = PL_OUTFIT_FIERY }, FALSE, PL_SPRITE_SLOT(0, 2), "colour.fiery.2" },
        { { .coin_step = 3 }, FALSE, PL_COIN_SLOT, "colour.coins.4" },
        { { .occasion = PL_OCCASION_CARD }, FALSE, PL_SKY_SLOT, "colour.sky.underground" },
        { { { PL_AREA_CASTLE } }, TRUE, PL_SPRITE_SLOT(1, 3), "colour.bowser.3" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *key = pl_theme_find_colour_key(&cases[i].theme, pl_game_get_layout(game),
                                                        cases[i].boss, cases[i].slot);

        g_assert_cmpstr(key, ==, cases[i].key);
    }
}

static gboolean says(const PlColourSurvey *survey, PlColourSource source, guint slot,
                     const char *words)
{
    g_autofree char *text = pl_colour_survey_describe_colour(
        survey, &pl_colour_survey_get_table(survey)->colours[source][slot]);

    return strstr(text, words) != NULL;
}

static void test_sharing(PlGame *game)
{
    g_autoptr(PlColourSurvey) survey = pl_colour_survey_new();
    const guint text = PL_BACKGROUND_SLOT(PL_TEXT_PALETTE, 1), ground = PL_BACKGROUND_SLOT(1, 2);

    g_assert_true(pl_colour_survey_update(survey, game, FALSE));
    g_assert_true(says(survey, PL_SOURCE_UNDERGROUND, PL_SKY_SLOT, "game-over screens"));
    g_assert_false(says(survey, PL_SOURCE_OVERWORLD, PL_SKY_SLOT, "Shared"));
    g_assert_true(says(survey, PL_SOURCE_CASTLE, ground, "Shared with Grey Night."));
    g_assert_true(says(survey, PL_SOURCE_GREY, ground, "Shared with Castle."));
    g_assert_false(says(survey, PL_SOURCE_CASTLE, PL_COIN_SLOT + 1, "Shared"));
    g_assert_true(says(survey, PL_SOURCE_OVERWORLD, text, "Status bar and text"));
    g_assert_true(says(survey, PL_SOURCE_OVERWORLD, ground, "Shiny brick"));
    g_assert_false(says(survey, PL_SOURCE_OVERWORLD, text, "brick"));
    g_assert_true(says(survey, PL_SOURCE_COINS, 2, "Coin"));
    g_assert_true(says(survey, PL_SOURCE_BOWSER, PL_SPRITE_SLOT(1, 1), "1-4"));
}

/* Bowser's colours go to all that has his palette, while the area's never reach him. */
static void test_figures(PlGame *game)
{
    g_autoptr(PlColourSurvey) survey = pl_colour_survey_new();
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) subjects = list_subjects(game, (PlTheme){ { PL_AREA_CASTLE } });
    const guint slot = PL_SPRITE_SLOT(1, 1);

    pl_colour_survey_update(survey, game, FALSE);

    const PlSubject *last = &g_array_index(subjects, PlSubject, subjects->len - 1);
    const char *boss = pl_colour_survey_name_subject(survey, last, layout);
    const char *walker = pl_colour_survey_name_subject(survey, last - 2, layout);

    g_assert_true(says(survey, PL_SOURCE_BOWSER, slot, boss));
    g_assert_false(says(survey, PL_SOURCE_CASTLE, slot, boss));
    g_assert_true(says(survey, PL_SOURCE_CASTLE, PL_SPRITE_SLOT(3, 2), walker));
    g_assert_false(says(survey, PL_SOURCE_CASTLE, slot, walker));
}

static void test_levels_follow_edits(PlGame *game)
{
    g_autoptr(PlColourSurvey) survey = pl_colour_survey_new();

    test_run_clear_first_level(game);
    pl_colour_survey_update(survey, game, FALSE);
    g_assert_false(pl_colour_survey_update(survey, game, FALSE));
    g_assert_true(says(survey, PL_SOURCE_OVERWORLD, PL_SKY_SLOT, "Title screen, 1-1"));

    test_run_clear_first_level(game)->header.foreground = PL_COLOURS_SNOW;
    g_assert_false(pl_colour_survey_update(survey, game, TRUE));
    g_assert_true(pl_colour_survey_update(survey, game, FALSE));
    g_assert_false(says(survey, PL_SOURCE_OVERWORLD, PL_SKY_SLOT, "Title screen"));
    g_assert_true(says(survey, PL_SOURCE_SNOW, PL_SKY_SLOT, "Title screen, 1-1"));
    g_assert_true(says(survey, PL_SOURCE_OVERWORLD, PL_BACKGROUND_SLOT(1, 1), "Title screen, 1-1"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/colour-survey/subjects", test_subjects);
    g_test_add_func("/colour-survey/keys-of-slots", test_keys_of_slots);
    test_add_for_all("/colour-survey/sharing", test_sharing);
    test_add_for_all("/colour-survey/figures", test_figures);
    test_add_for_all("/colour-survey/levels-follow-edits", test_levels_follow_edits);
    return g_test_run();
}
