/* test-bob.h: Plumb Bob on a console, with the names that its source gives things.
 *
 * Every function that runs frames asserts that none was missed.
 */
#pragma once

#include "level/model/pl-area.h"
#include "nes/pl-nes-inspect.h"

#define A PL_NES_BUTTON_A
#define B PL_NES_BUTTON_B
#define START PL_NES_BUTTON_START
#define UP PL_NES_BUTTON_UP
#define DOWN PL_NES_BUTTON_DOWN
#define LEFT PL_NES_BUTTON_LEFT
#define RIGHT PL_NES_BUTTON_RIGHT

#define CELL 16
#define FLOOR_ROW 11
#define SECOND 60

/* As in game.inc */
enum {
    MODE_TITLE,
    MODE_PLAY,
    MODE_ENDING,
    MODE_GAME_OVER
};
enum {
    TASK_LOAD,
    TASK_CARD,
    TASK_BUILD,
    TASK_RUN
};
enum {
    ENTRY_START,
    ENTRY_DROP,
    ENTRY_RISE,
    ENTRY_FALL
};
enum {
    STATE_POLE = 4,
    STATE_CONTROL = 8,
    STATE_COLLAPSE,
    STATE_RESCUE,
    STATE_DYING
};
enum {
    MOTION_STANDING,
    MOTION_JUMPING,
    MOTION_FALLING,
    MOTION_CLIMBING
};
enum {
    POWER_NONE,
    POWER_BIG,
    POWER_FIRE
};

/* The pointers of data/demo/worlds.ini */
enum {
    REEF = 0x00,
    MEADOW = 0x20,
    CLOUDS,
    SHORE,
    FAIRGROUND,
    SNOWFIELD,
    CELLAR = 0x40,
    VAULT,
    JUNCTION,
    STEAM,
    FOUNDRY = 0x60,
};

typedef struct {
    guint8 pointer;
    guint8 world, level; /* from 0 */
    guint8 page;
    guint8 entry;
    guint8 power;
} BobStart;

/** Returns: (transfer full): the cartridge's file */
GBytes *bob_get_image(void);

/** Returns: the address of an exported label, which must exist */
guint16 bob_address(const char *label);

/** Returns: (transfer full): a console at the title screen */
PlNes *bob_new(void);

/** Returns: (transfer full): a console in which the player has just been given control */
PlNes *bob_new_at(const BobStart *start);

/** The same in @area, which takes the place of the first area of its type. */
PlNes *bob_new_in(const PlArea *area, guint8 power);

/** Makes the writes to @ram that start play, as the editor does. */
void bob_write_start(guint8 *ram, const BobStart *start);

guint8 bob_get(const PlNes *nes, const char *label);
void bob_set(PlNes *nes, const char *label, guint8 value);

/** Returns: the number that the @count decimal digits at @label spell */
guint bob_get_digits(const PlNes *nes, const char *label, guint count);

void bob_hold(PlNes *nes, guint8 buttons, guint frames);

/** Holds @buttons until the variable has @value, which it must within a minute. */
void bob_hold_until(PlNes *nes, guint8 buttons, const char *label, guint8 value);

/** Waits for the next area to load, and for control in it. */
void bob_await_area(PlNes *nes, guint8 buttons);

/** Jumps with @buttons held until he stands again. Returns: how many pixels he rose */
int bob_jump(PlNes *nes, guint8 buttons);

/** Moves him at once to stand, or fall, with his feet on top of a cell near the screen. */
void bob_place(PlNes *nes, int column, int row);

/** Carries him through the air, with the screen following, and places him. */
void bob_carry(PlNes *nes, int column, int row);

/* A body's position in pixels. The y of Bob is 16 times the row on which he stands. */
#define ITEM 5
#define BOB 6
int bob_get_x(const PlNes *nes, guint body);
int bob_get_y(const PlNes *nes, guint body);

/** Returns: the first active body other than Bob that has @id, or -1 */
int bob_find_body(const PlNes *nes, guint8 id);

/** Returns: the pointer of the area that is being played */
guint8 bob_get_area(const PlNes *nes);

/** Returns: whether a cell on the screen has the tiles of @metatile */
gboolean bob_shows(const PlNes *nes, int column, int row, guint8 metatile);

/** Returns: whether @text is somewhere in the nametables */
gboolean bob_says(const PlNes *nes, const char *text);
