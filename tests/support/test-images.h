/* test-images.h: made-up cartridges, disks and zips, and how dumps get wrapped. */
#pragma once

#include "rom/pl-rom.h"

#define TEST_INES_HEADER "4e45531a 0201 0100 0000 0000 0000 0000"
#define TEST_NES2_HEADER "4e45531a 0201 0108 0000 0000 0200 0001"
#define TEST_DISKDUDE_HEADER "4e45531a 0201 0144 6973 6b44 7564 6521"
#define TEST_TRAINER_HEADER "4e45531a 0201 0500 0000 0000 0000 0000"
#define TEST_FDS_HEADER "4644531a 0100 0000 0000 0000 0000 0000"

/** One way in which people have a cartridge of 32 + 8 KiB. */
typedef struct {
    const char *name;
    const char *header; /* in hex */
    gsize trainer_size;
    gsize trailing_size;
    PlRomForm form;
} TestDump;

/** The first is plain iNES; the last has no name. */
extern const TestDump test_dumps[];

/* Each returns (transfer full). */

GBytes *test_random_bytes(GRand *rand, gsize size);

/** 40 KiB of noise with a believable reset vector. */
GBytes *test_cartridge_content(GRand *rand);

/** One side with the files "MAIN" (1,000 bytes at $6000), "TILES" (64) and "LATER" (300). */
GBytes *test_disk_content(GRand *rand);

/** One side of an .fds without header as a .qd, with right checksums or with zeros for them. */
GBytes *test_qd(GBytes *side, gboolean has_checksums);

GBytes *test_wrap(const TestDump *dump, GBytes *content);

/** A copy with @hex written at @offset. */
GBytes *test_poke(GBytes *bytes, gsize offset, const char *hex);

/** Takes names and contents in turn, up to a %NULL name. */
GBytes *test_zip(const char *name, ...) G_GNUC_NULL_TERMINATED;

/** The ROM in @image, which must be one. */
PlRom *test_rom(GBytes *image);

#define assert_same_bytes(a, b)                                                                \
    g_assert_cmpmem(g_bytes_get_data(a, NULL), g_bytes_get_size(a), g_bytes_get_data(b, NULL), \
                    g_bytes_get_size(b))

#define assert_contains(text, word) g_assert_cmpstr(strstr(text, word) ? (word) : (text), ==, word)
