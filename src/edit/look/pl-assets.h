/* pl-assets.h: the parts of a hack's look as files, and taking them from another ROM. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

/** No file of an asset is larger, even a picture that was enlarged and saved without packing. */
#define PL_ASSET_MAX_SIZE ((gsize)32 * 1024 * 1024)
#define PL_ASSET_MAX_FORMS 3

typedef struct PlAsset PlAsset;

typedef struct {
    const char *suffix; /* without the dot */
    /* %NULL for the JSON file of the part's settings */
    GBytes *(*write)(const PlGame *game, GError **error);
} PlAssetForm;

struct PlAsset {
    const char *name; /* on the command line, and of its file in a folder */
    PlPartId part;
    PlAssetForm
        forms[PL_ASSET_MAX_FORMS + 1]; /* up to one without a suffix; the first loses nothing */

    /* Nullable: for its other forms than JSON, and for what is more than settings. */
    gboolean (*read)(PlGame *game, GBytes *contents, GString *notes, GError **error);
    gboolean (*take)(PlGame *game, const PlGame *other, GString *notes, GError **error);

    gsize tile_set; /* not 0 for one of the sets that Expand adds, which has no such functions */
};

/** Returns: (nullable): each in turn. Bring them in in this order: one may change the next. */
const PlAsset *pl_asset_get(guint index);

/** Returns: that of a set of tiles, from 0. Only the game's own is among the above. Bringing in
 * one that has not been made makes it. */
const PlAsset *pl_asset_for_tile_set(guint set);

/** Returns: (nullable): the one with @name, in any case */
const PlAsset *pl_asset_find(const char *name);

const char *pl_asset_get_label(const PlAsset *asset, const PlGame *game);

/** Returns: (transfer full) (nullable): the form that @file_name ends in; the first for %NULL */
GBytes *pl_asset_export(const PlAsset *asset, const PlGame *game, const char *file_name,
                        GError **error);

/**
 * pl_asset_import:
 * @contents: a file in any of its forms. A setting that the file lacks is left alone.
 * @notes: gets a line for each thing that did not come in as it was
 *
 * Returns: whether it came in; if not, @game is as it was
 */
gboolean pl_asset_import(const PlAsset *asset, PlGame *game, GBytes *contents, GString *notes,
                         GError **error);

/** The same from the game @other. */
gboolean pl_asset_take(const PlAsset *asset, PlGame *game, const PlGame *other, GString *notes,
                       GError **error);

/** Either of those, as @file is a ROM or not. @entry is as for pl_rom_load(). */
gboolean pl_asset_load(const PlAsset *asset, PlGame *game, GFile *file, const char *entry,
                       GString *notes, GError **error);
