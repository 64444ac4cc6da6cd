/* pl-text-map.h: where a ROM keeps each list of text, and all that refers to one.
 *
 * Lists that follow each other make a *room*, and stay in it. What they leave of it is filled with
 * a byte that is no opcode and no level's filler, so the room is found again and nothing else takes
 * it.
 */
#pragma once

#include "game/layout/pl-packets.h"
#include "game/screens/pl-script.h"

#define PL_TEXT_FILLER 0xF7

/** What the game writes into a list as it shows it. */
typedef enum {
    PL_TEXT_FIELD_PLAYER,
    PL_TEXT_FIELD_WORLD,
    PL_TEXT_FIELD_LEVEL,
    PL_TEXT_FIELD_LIVES,
    PL_TEXT_FIELD_PROBLEM,
    PL_TEXT_FIELD_CODE,
    PL_TEXT_FIELD_PIPES, /* the first number of a warp zone; these stay over their pipes */
    PL_N_TEXT_FIELDS,
} PlTextField;

#define PL_TEXT_FIELD_HIDDEN (-1)
#define PL_PIPE_PACKET_SIZE (PL_PACKET_HEADER_SIZE + 1)
#define PL_PROBLEM_WIDTH 8

typedef struct {
    const guint8 *bytes;          /* %NULL if there is no such list that can be edited */
    guint size;                   /* with its end */
    guint prefix;                 /* the bytes at its start that only two players see */
    int places[PL_N_TEXT_FIELDS]; /* where each starts in the bytes, or PL_TEXT_FIELD_HIDDEN */
} PlTextList;

/** The first game keeps the second player's name as if it were one more list. */
#define PL_TEXT_SECOND_NAME PL_N_TEXTS
#define PL_N_TEXT_LISTS (PL_N_TEXTS + 1)

typedef struct {
    gsize offset;
    guint address, size;
    PlTexts lists;
} PlTextRoom;

typedef struct {
    const PlLayout *layout;
    const PlScript *script;
    PlTextList lists[PL_N_TEXT_LISTS]; /* by host; they last as long as the layout */
    PlTextRoom rooms[PL_N_TEXT_LISTS];
    guint n_rooms;
    guint8 widths[PL_N_TEXT_FIELDS]; /* in tiles; that of a name is 0 if its code was not found */
    guint n_pipes;
} PlTextMap;

void pl_text_map_read(PlTextMap *map, const PlLayout *layout);

static inline gboolean pl_text_map_has(const PlTextMap *map, PlTextId id)
{
    return map->lists[pl_script_get_host(map->script, id)].bytes != NULL;
}

/** Returns: (nullable): the view of the layout that has the list of @host */
const PlLayout *pl_text_map_get_view(const PlTextMap *map, guint host);

/** Returns: the room with the list of @host, which must be there */
const PlTextRoom *pl_text_map_find_room(const PlTextMap *map, guint host);

/** Returns: whether the game can write @field into the list of @host */
gboolean pl_text_map_allows(const PlTextMap *map, PlTextId host, PlTextField field);

/** Returns: the byte that ends the list of @host */
guint8 pl_text_map_get_end(const PlTextMap *map, PlTextId host);

/** Returns: whether the game would take that byte for the end anywhere in the list */
gboolean pl_text_map_ends_anywhere(const PlTextMap *map, PlTextId host);

/** Returns: whether the game can reach a list of @size bytes at @address */
gboolean pl_text_map_reaches(const PlTextMap *map, guint host, guint address, guint size);

/** Takes each byte that is to be written to the ROM's file. */
typedef struct {
    void (*put)(gsize offset, guint8 byte, gpointer data);
    gpointer data;
} PlByteSink;

/** Puts @value into entry @index of @symbol, if @view has that. */
void pl_byte_sink_put(const PlByteSink *sink, const PlLayout *view, PlSymbol symbol, guint index,
                      guint8 value);

/** Puts all offsets, pointers and operands as they must be for @list at @address. */
void pl_text_map_link(const PlTextMap *map, guint host, const PlTextList *list, guint address,
                      const PlByteSink *sink);

/** Returns: (nullable): the list of packets with @number, which can be read as far as *@size */
const guint8 *pl_text_find_packets(const PlLayout *view, guint number, gsize *size);
