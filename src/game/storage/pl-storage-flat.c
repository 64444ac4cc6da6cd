/* The flat scheme: one bank, which is the program itself. */
#include "game/storage/pl-pool.h"
#include "game/storage/pl-storage.h"

const PlStorage pl_storage_flat = {
    .find_bank = pl_storage_find_mapped_bank,
    .find_room = pl_pool_search_program,
};
