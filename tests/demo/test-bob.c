#include "test-bob.h"

#include "level/format/pl-stream.h"
#include "support/test-console.h"
#include "support/test-support.h"

#define PATIENCE (60 * SECOND)
#define N_BODIES 16
#define ON_SCREEN 1
#define TYPE_SHIFT 5

#define NAMETABLE_SIZE 0x400
#define NAMETABLE_COLUMNS 32
#define STATUS_ROWS 4

/* Of the pixels that the screen scrolls in a frame, no more than it can follow. */
#define CARRY_SPEED 4
#define ABOVE_ALL_ROW (-2)

GBytes *bob_get_image(void)
{
    return test_read_file(DEMO_ROM);
}

/* The linker writes lines of the form `al 00C0DE .label`. */
static gpointer read_labels(gpointer unused)
{
    GHashTable *labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(DEMO_LABELS, &text, NULL, NULL));

    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    for (char **line = lines; *line != NULL; line++) {
        char *name = NULL;
        guint address = g_ascii_strtoull(*line + strlen("al "), &name, 16);

        g_hash_table_insert(labels, g_strdup(name + strlen(" .")), GUINT_TO_POINTER(address));
    }
    return labels;
}

guint16 bob_address(const char *label)
{
    static GOnce labels = G_ONCE_INIT;
    gpointer address = NULL;

    if (!g_hash_table_lookup_extended(g_once(&labels, read_labels, NULL), label, NULL, &address))
        g_error("The cartridge exports no %s", label);
    return GPOINTER_TO_UINT(address);
}

static guint8 get_entry(const PlNes *nes, const char *label, guint index)
{
    return pl_nes_peek(nes, bob_address(label) + index);
}

static void set_entry(PlNes *nes, const char *label, guint index, guint8 value)
{
    pl_nes_poke(nes, bob_address(label) + index, value);
}

guint8 bob_get(const PlNes *nes, const char *label)
{
    return get_entry(nes, label, 0);
}

void bob_set(PlNes *nes, const char *label, guint8 value)
{
    set_entry(nes, label, 0, value);
}

guint bob_get_digits(const PlNes *nes, const char *label, guint count)
{
    guint number = 0;

    for (guint i = 0; i < count; i++)
        number = 10 * number + get_entry(nes, label, i);
    return number;
}

/* Starting */

PlNes *bob_new(void)
{
    g_autoptr(GBytes) image = bob_get_image();
    PlNes *nes = test_console_new(image);

    bob_hold_until(nes, 0, "task", TASK_RUN);
    return nes;
}

void bob_write_start(guint8 *ram, const BobStart *start)
{
    const struct {
        const char *label;
        guint8 value;
    } writes[] = {
        { "world", start->world },
        { "level", start->level },
        { "area_number", start->level },
        { "area_pointer", start->pointer },
        { "entry_mode", start->entry },
        { "start_page", start->entry == ENTRY_START ? start->page : 0 },
        { "entry_page", start->page },
        { "player_small", start->power == POWER_NONE },
        { "player_power", start->power },
        { "load_timer", TRUE },
        { "skip_card", TRUE },
        { "screen_off", TRUE },
        { "split_on", FALSE },
        { "mode", MODE_PLAY },
        { "task", TASK_LOAD },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(writes); i++)
        ram[bob_address(writes[i].label)] = writes[i].value;
}

static PlNes *start_play(PlNes *nes, const BobStart *start)
{
    bob_write_start(pl_nes_get_ram(nes), start);
    bob_await_area(nes, 0);
    return nes;
}

PlNes *bob_new_at(const BobStart *start)
{
    return start_play(bob_new(), start);
}

/* Writes @bytes below @end, and makes them the stream of @sort of the first area of @type.
 * Returns: their address */
static guint16 install(PlNes *nes, const char *sort, PlAreaType type, GBytes *bytes, guint16 end)
{
    g_autofree char *bases = g_strconcat(sort, "_type_bases", NULL);
    g_autofree char *low = g_strconcat(sort, "_low", NULL);
    g_autofree char *high = g_strconcat(sort, "_high", NULL);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    guint16 address = end - size;

    for (gsize i = 0; i < size; i++)
        pl_nes_poke(nes, address + i, data[i]);
    set_entry(nes, low, get_entry(nes, bases, type), address & 0xFF);
    set_entry(nes, high, get_entry(nes, bases, type), address >> 8);
    return address;
}

PlNes *bob_new_in(const PlArea *area, guint8 power)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, catalogue);
    PlNes *nes = bob_new();
    guint16 end = install(nes, "object", area->type, objects->bytes, bob_address("pool_end"));

    install(nes, "enemy", area->type, enemies->bytes, end);
    return start_play(nes, &(BobStart){ .pointer = area->type << TYPE_SHIFT, .power = power });
}

/* Playing */

void bob_hold(PlNes *nes, guint8 buttons, guint frames)
{
    pl_nes_set_buttons(nes, 0, buttons);
    test_console_run(nes, frames);
    g_assert_cmpuint(bob_get(nes, "missed_frames"), ==, 0);
}

void bob_hold_until(PlNes *nes, guint8 buttons, const char *label, guint8 value)
{
    for (guint frames = 0; bob_get(nes, label) != value; frames++) {
        if (frames == PATIENCE)
            g_error("%s is still %u, not %u", label, bob_get(nes, label), value);
        bob_hold(nes, buttons, 1);
    }
}

void bob_await_area(PlNes *nes, guint8 buttons)
{
    bob_hold_until(nes, buttons, "task", TASK_LOAD);
    bob_hold_until(nes, 0, "task", TASK_RUN);
    bob_hold_until(nes, 0, "player_state", STATE_CONTROL);
}

int bob_jump(PlNes *nes, guint8 buttons)
{
    bob_hold_until(nes, buttons, "player_motion", MOTION_STANDING);

    int ground = bob_get_y(nes, BOB);
    int top = ground;
    guint frames = 0;

    do {
        bob_hold(nes, buttons | A, 1);
        top = MIN(top, bob_get_y(nes, BOB));
        g_assert_cmpuint(++frames, <, PATIENCE);
    } while (bob_get(nes, "player_motion") != MOTION_STANDING);
    bob_hold(nes, buttons, 1);
    return ground - top;
}

static void move_to(PlNes *nes, int x, int row)
{
    int y = ON_SCREEN * 256 + row * CELL;

    set_entry(nes, "body_page", BOB, x >> 8);
    set_entry(nes, "body_x", BOB, x & 0xFF);
    set_entry(nes, "body_y_high", BOB, y >> 8);
    set_entry(nes, "body_y", BOB, y & 0xFF);
    set_entry(nes, "body_speed_x", BOB, 0);
    set_entry(nes, "body_speed_y", BOB, 0);
    bob_hold(nes, 0, 1);
}

void bob_place(PlNes *nes, int column, int row)
{
    move_to(nes, column * CELL, row);
}

void bob_carry(PlNes *nes, int column, int row)
{
    for (int x = bob_get_x(nes, BOB); x < column * CELL; x += CARRY_SPEED)
        move_to(nes, x, ABOVE_ALL_ROW);
    bob_place(nes, column, row);
}

/* Looking */

int bob_get_x(const PlNes *nes, guint body)
{
    return get_entry(nes, "body_page", body) * 256 + get_entry(nes, "body_x", body);
}

int bob_get_y(const PlNes *nes, guint body)
{
    return (get_entry(nes, "body_y_high", body) - ON_SCREEN) * 256 + get_entry(nes, "body_y", body);
}

int bob_find_body(const PlNes *nes, guint8 id)
{
    for (int body = 0; body < N_BODIES; body++) {
        if (get_entry(nes, "body_active", body) && get_entry(nes, "body_id", body) == id)
            return body;
    }
    return -1;
}

guint8 bob_get_area(const PlNes *nes)
{
    return bob_get(nes, "area_type") << TYPE_SHIFT | bob_get(nes, "area_index");
}

gboolean bob_shows(const PlNes *nes, int column, int row, guint8 metatile)
{
    guint group = metatile / 64;
    guint tiles = get_entry(nes, "metatile_groups_high", group) * 256 +
                  get_entry(nes, "metatile_groups_low", group) + metatile % 64 * 4;
    guint corner = PL_NES_NAMETABLE_ADDRESS + column / PL_PAGE_COLUMNS % 2 * NAMETABLE_SIZE +
                   (STATUS_ROWS + 2 * row) * NAMETABLE_COLUMNS + column % PL_PAGE_COLUMNS * 2;

    for (guint i = 0; i < 4; i++) {
        if (pl_nes_peek_video(nes, corner + i % 2 * NAMETABLE_COLUMNS + i / 2) !=
            pl_nes_peek(nes, tiles + i))
            return FALSE;
    }
    return TRUE;
}

gboolean bob_says(const PlNes *nes, const char *text)
{
    g_autoptr(GString) rows = g_string_new(NULL);

    /* A row is read across both nametables and round again, as the screen may show it. */
    for (guint row = 0; row < PL_NES_HEIGHT / 8; row++) {
        for (guint column = 0; column < 3 * NAMETABLE_COLUMNS; column++) {
            guint8 tile = pl_nes_peek_video(
                nes, PL_NES_NAMETABLE_ADDRESS + column / NAMETABLE_COLUMNS % 2 * NAMETABLE_SIZE +
                         row * NAMETABLE_COLUMNS + column % NAMETABLE_COLUMNS);

            g_string_append_c(rows, g_ascii_isprint(tile) ? (char)tile : '?');
        }
    }
    return strstr(rows->str, text) != NULL;
}
