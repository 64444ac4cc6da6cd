/* pl-patch-private.h: the IPS half of pl-patch.h. Not for use outside this folder. */
#pragma once

#include "rom/pl-patch.h"
#include "rom/pl-rom-private.h"

/** Returns: (transfer full): @base, wrapped so that its content starts where that of @hack does */
PlRom *pl_patch_align_ips_base(PlRom *base, const PlRom *hack);

GBytes *pl_patch_create_ips(const PlRom *base, const PlRom *hack);

PlRom *pl_patch_apply_ips(GBytes *patch, const PlRom *base, PlPatchManner manner, GError **error);

/** Returns: whether @patch is seen to be made between .qd images of the disk @base */
gboolean pl_patch_ips_is_for_qd(GBytes *patch, const PlRom *base);

/** Returns: (transfer full) (nullable): the disk as a .qd image, or as an .fds without header */
PlRom *pl_patch_reshape(const PlRom *disk, gboolean as_qd, GError **error);

/** Returns: (transfer full) (nullable): the disk as a .qd in which every checksum is right */
PlRom *pl_patch_fill_checksums(const PlRom *disk);

/** As pl_rom_new(), but blames the base for a failure. */
PlRom *pl_patch_parse_result(GBytes *image, GError **error);
