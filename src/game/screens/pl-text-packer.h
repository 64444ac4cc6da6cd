/* pl-text-packer.h: between a list of text and the cells that it prints. */
#pragma once

#include "game/screens/pl-passage.h"

/** Attributes that give the palette of text to all four of their cells. */
#define PL_TEXT_ATTRIBUTES 0xAA
/** The palette of the status bar's coin, and of the crown. */
#define PL_GOLD_PALETTE 3

typedef struct {
    PlPrint prefix, main;
    /* What is no text, and leaves it no room: tiles that must stay, spaces where the game writes
     * numbers, and the cells over a warp zone's pipes, which are barred. */
    PlPrint fixed;
} PlListPrint;

/** Returns: the address of the nametable into which the list of @host prints */
guint pl_text_find_nametable(const PlTextMap *map, PlTextId host);

void pl_text_unpack(const PlTextMap *map, PlTextId host, PlListPrint *print);

/**
 * pl_text_pack:
 *
 * Makes the shortest list of rows that gives @print. Packets of the present list that hold no text
 * are kept.
 *
 * Returns: a list whose bytes the caller frees
 */
PlTextList pl_text_pack(const PlTextMap *map, PlTextId host, const PlListPrint *print);

/** No list that is quick has more bytes: three packets, 62 tiles, and the end. */
#define PL_TEXT_LONGEST_QUICK_LIST 72

/** Returns: whether the game can send @list before the picture starts */
gboolean pl_text_list_is_quick(const PlTextList *list);

/** Calls @func for each number of the status bar, the world and level too, with its first cell. */
typedef void (*PlStatusNumberFunc)(guint cell, const char *sample, gboolean is_clock,
                                   gpointer data);
void pl_text_foreach_number(const PlLayout *layout, PlStatusNumberFunc func, gpointer data);
