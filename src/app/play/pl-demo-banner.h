/* pl-demo-banner.h: how far a playtest of the title's demo has come, and what to do with it. */
#pragma once

#include <adwaita.h>

#include "play/pl-attract.h"

#define PL_TYPE_DEMO_BANNER (pl_demo_banner_get_type())
G_DECLARE_FINAL_TYPE(PlDemoBanner, pl_demo_banner, PL, DEMO_BANNER, AdwBin)

/** It is hidden if @demo is %NULL. */
void pl_demo_banner_show(PlDemoBanner *self, const PlAttract *demo);
