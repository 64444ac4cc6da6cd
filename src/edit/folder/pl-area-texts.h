/* pl-area-texts.h: the names and texts of a game's areas, as near as can be to those in a folder.
 */
#pragma once

#include "edit/folder/pl-roster.h"

/**
 * pl_area_texts_name:
 * @old: what @folder has, seated
 *
 * An area keeps its file. One that is new to the folder is named for where it is played too, so
 * that it has another name than what somebody else has added meanwhile.
 *
 * Returns: (transfer full): a file for each area of @game
 */
PlRoster *pl_area_texts_name(const PlGame *game, GFile *folder, const PlRoster *old);

/**
 * pl_area_texts_write:
 * @listed: one of @roster
 * @old: (nullable): the file of that name that is there
 *
 * Returns: (transfer full) (nullable): the text; %NULL if @old says the same
 */
GBytes *pl_area_texts_write(const PlGame *game, const PlRoster *roster, const PlListedArea *listed,
                            const PlListedArea *old);
