#include "level/model/pl-setup.h"

static const PlName tunes[PL_N_SETUP_TUNES] = {
    { "usual" },   { "overworld" }, { "water" },   { "underground" },  { "castle" },
    { "cloud" },   { "pipe" },      { "star" },    { "area-silence" }, { "extra-1" },
    { "extra-2" }, { "extra-3" },   { "extra-4" }, { "extra-5" },      { "extra-6" },
    { "extra-7" }, { "extra-8" },
};

const PlName *pl_setup_tune_names(void)
{
    return tunes;
}

PlAbilities pl_setup_get_needs(const PlSetup *setup)
{
    return (setup->time != 0 ? PL_ABILITY_TIME : 0) |
           (setup->has_colours ? PL_ABILITY_COLOURS : 0) |
           (setup->tile_set != 0 ? PL_ABILITY_TILE_SETS : 0) |
           (setup->tune != 0 ? PL_ABILITY_TUNE : 0) |
           (setup->tune >= PL_SETUP_FIRST_EXTRA_TUNE ? PL_ABILITY_MORE_TUNES : 0);
}
