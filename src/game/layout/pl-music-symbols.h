/* pl-music-symbols.h: the symbols of the music. pl-symbol.h says how to read this, and
 * docs/music-format.md what the driver must do with them. */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /* Without all of these, the tunes cannot be edited. */

    /** The index, from which headers are counted. Its size is that of the whole pool. */
    PL_SYMBOL_MUSIC_POOL = PL_FIRST_MUSIC_SYMBOL,
    /** A period for each even note code, high byte first. It has a size. */
    PL_SYMBOL_MUSIC_PERIODS,
    /** The operand that leads to the table of lengths. Its size is that of the table. */
    PL_SYMBOL_MUSIC_LENGTHS,
    /** The operand that is the first entry of the overworld's order. */
    PL_SYMBOL_MUSIC_ORDER_START,
    /** The one that is 2 more than its last. */
    PL_SYMBOL_MUSIC_ORDER_END,
    /** The one that is the entry to which it goes back. */
    PL_SYMBOL_MUSIC_ORDER_LOOP,
    /** The operand with the bits of the area tunes that have drums. */
    PL_SYMBOL_MUSIC_DRUM_TUNES,
    /** That with the bits of those whose bass holds long notes. */
    PL_SYMBOL_MUSIC_HELD_TUNES,
    /** The routine that plays one frame of sound, unless the mode is that of the title. */
    PL_SYMBOL_MUSIC_DRIVER,
    /** The variable that asks it for an area's tune. */
    PL_SYMBOL_MUSIC_AREA_QUEUE,
    /** The one that asks for a jingle. */
    PL_SYMBOL_MUSIC_JINGLE_QUEUE,
    /** The variable with the bit of the area's tune that is playing, or 0. */
    PL_SYMBOL_MUSIC_AREA_PLAYING,
    /** The same for a jingle. */
    PL_SYMBOL_MUSIC_JINGLE_PLAYING,
    /** The variable that is added to a header's row: 0, or the step once time has run low. */
    PL_SYMBOL_MUSIC_HURRY,

    /** The operand that is that step. Without it, tunes do not hurry. */
    PL_SYMBOL_MUSIC_HURRY_STEP,
    /** The bit of a tune for each type of area, for areas in the clouds, and for the scene that
     * walks into a pipe. Without it, those cannot be chosen. */
    PL_SYMBOL_MUSIC_CHOICES,

    /* A disk's ending has a driver of its own, with the main one's periods and area queue. These
     * are as above, and only in the layout's `ending`. */

    PL_SYMBOL_FINALE_POOL,
    PL_SYMBOL_FINALE_LENGTHS,
    PL_SYMBOL_FINALE_ORDER_END,
    PL_SYMBOL_FINALE_DRIVER,
    PL_SYMBOL_FINALE_PLAYING,
    /** The wave's pitch for each even code, high byte first, up to a zero. */
    PL_SYMBOL_FINALE_WAVE_PERIODS,
    /** An offset from here to the header of each timbre, which starts with a waveform's address. */
    PL_SYMBOL_FINALE_TIMBRES,

    /** Where the finder puts what it only compares. */
    PL_SYMBOL_MUSIC_SCRATCH,
};
