/* pl-language.h: finding the translations. */
#pragma once

/** Takes on the user's locale. The catalogues are where they were installed, or in $TEXTDOMAINDIR.
 */
void pl_language_init(void);
