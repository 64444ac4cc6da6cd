#include "support/test-nestopia.h"

#include <gmodule.h>
#include <stdbool.h>

#define MAX_SAMPLES 2048

/* The little of libretro's interface that is needed. */
enum {
    GET_SYSTEM_DIRECTORY = 9,
    SET_PIXEL_FORMAT = 10,
    GET_VARIABLE = 15
};
enum {
    DEVICE_JOYPAD = 1,
    MEMORY_SYSTEM_RAM = 2
};

typedef struct {
    const char *path;
    const void *data;
    size_t size;
    const char *meta;
} GameInfo;

typedef struct {
    const char *key, *value;
} Variable;

/* Libretro's number for each of the pad's bits. */
static const guint button_ids[] = { 8, 0, 2, 3, 4, 5, 6, 7 };

static const Variable options[] = {
    { "nestopia_blargg_ntsc_filter", "disabled" },
    { "nestopia_overscan_h", "disabled" },
    { "nestopia_overscan_v", "disabled" },
    { "nestopia_ram_power_state", "0x00" },
};

struct TestNestopia {
    GModule *core;
    void (*run)(void);
    guint8 buttons;
    const guint8 *pixels;
    gsize pitch;
    gint16 samples[MAX_SAMPLES];
    gsize n_samples;
    guint32 colours[PL_NES_N_COLOURS]; /* plus 1, for each of ours that has been seen */
};

/* Libretro's callbacks carry no user data. */
static TestNestopia *current;

static bool get_option(Variable *variable)
{
    variable->value = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
        if (g_str_equal(options[i].key, variable->key))
            variable->value = options[i].value;
    }
    return variable->value != NULL;
}

static bool on_environment(unsigned command, void *data)
{
    if (command == GET_VARIABLE)
        return get_option(data);
    if (command == GET_SYSTEM_DIRECTORY)
        *(const char **)data = "/nonexistent";
    return command == GET_SYSTEM_DIRECTORY || command == SET_PIXEL_FORMAT;
}

static void on_picture(const void *pixels, unsigned width, unsigned height, size_t pitch)
{
    g_assert_true(width == TEST_NESTOPIA_WIDTH && height == TEST_NESTOPIA_HEIGHT);
    current->pixels = pixels;
    current->pitch = pitch;
}

static size_t on_sound(const gint16 *pairs, size_t count)
{
    current->n_samples = MIN(count, MAX_SAMPLES);
    for (gsize i = 0; i < current->n_samples; i++)
        current->samples[i] = pairs[2 * i];
    return count;
}

static void on_poll(void)
{
}

static gint16 on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    for (guint bit = 0; port == 0 && device == DEVICE_JOYPAD && bit < 8; bit++) {
        if (button_ids[bit] == id)
            return (current->buttons >> bit) & 1;
    }
    return 0;
}

static gpointer find(const char *name)
{
    gpointer symbol = NULL;

    g_assert_true(g_module_symbol(current->core, name, &symbol));
    return symbol;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the parameters bring their own. */
#define CALL(result, name, parameters) ((result(*) parameters)find("retro_" #name))

static void start(GBytes *image)
{
    GameInfo game = { "game.nes", g_bytes_get_data(image, NULL), g_bytes_get_size(image) };

    CALL(void, set_environment, (gpointer))(on_environment);
    CALL(void, set_video_refresh, (gpointer))(on_picture);
    CALL(void, set_audio_sample_batch, (gpointer))(on_sound);
    CALL(void, set_input_poll, (gpointer))(on_poll);
    CALL(void, set_input_state, (gpointer))(on_input);
    CALL(void, init, (void))();
    g_assert_true(CALL(bool, load_game, (const GameInfo *))(&game));
    CALL(void, set_controller_port_device, (unsigned, unsigned))(0, DEVICE_JOYPAD);
    current->run = CALL(void, run, (void));
}

TestNestopia *test_nestopia_new(GBytes *image)
{
    g_return_val_if_fail(current == NULL, NULL);

    const char *path = g_getenv("NESTOPIA_CORE");
    GModule *core = g_module_open(path != NULL ? path : NESTOPIA_CORE, G_MODULE_BIND_LOCAL);

    if (core == NULL)
        return NULL;
    /* The core leaks, and LeakSanitizer can excuse only a library that is still loaded. */
    g_module_make_resident(core);
    current = g_new0(TestNestopia, 1);
    current->core = core;
    start(image);
    return current;
}

void test_nestopia_free(TestNestopia *nestopia)
{
    CALL(void, unload_game, (void))();
    CALL(void, deinit, (void))();
    g_module_close(nestopia->core);
    g_clear_pointer(&current, g_free);
}

void test_nestopia_run_frame(TestNestopia *nestopia, guint8 buttons)
{
    nestopia->buttons = buttons;
    nestopia->run();
}

guint8 *test_nestopia_get_ram(TestNestopia *nestopia)
{
    return CALL(void *, get_memory_data, (unsigned))(MEMORY_SYSTEM_RAM);
}

guint32 test_nestopia_get_pixel(const TestNestopia *nestopia, guint x, guint y)
{
    return ((const guint32 *)(nestopia->pixels + y * nestopia->pitch))[x] & 0xFFFFFF;
}

void test_nestopia_assert_picture(TestNestopia *nestopia, const PlNesPicture *picture)
{
    for (guint i = 0; i < PL_NES_WIDTH * PL_NES_HEIGHT; i++) {
        guint x = i % PL_NES_WIDTH, y = i / PL_NES_WIDTH;
        guint32 theirs = test_nestopia_get_pixel(nestopia, x, y) + 1;
        guint32 *expected = &nestopia->colours[picture->pixels[y][x]];

        if (*expected == 0)
            *expected = theirs;
        if (*expected != theirs)
            g_error("Pixel %u, %u differs", x, y);
    }
}

const gint16 *test_nestopia_get_sound(const TestNestopia *nestopia, gsize *n_samples)
{
    *n_samples = nestopia->n_samples;
    return nestopia->samples;
}
