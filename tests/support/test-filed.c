#include "support/test-filed.h"

#include "rom/pl-file.h"

PlDocumentFile *test_document_file_new(const PlGame *game)
{
    PlRom *rom = pl_game_get_rom(game);
    g_autoptr(GFile) file = test_put(TEST_ROM_NAME, pl_rom_get_bytes(rom));
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));

    return pl_document_file_new(document,
                                &(PlFileOrigin){ TEST_ROM_NAME, file, rom, .is_ours = TRUE });
}

PlGame *test_game_on_disk(const char *name)
{
    g_autoptr(GBytes) image = test_get(name);

    return test_game_from_bytes(image);
}

void test_document_file_save(PlDocumentFile *document_file)
{
    g_autoptr(GError) error = NULL;

    pl_document_file_save(document_file, pl_document_file_get_origin(document_file)->file, &error);
    g_assert_no_error(error);
}

const PlGame *test_document_file_game(PlDocumentFile *document_file)
{
    return pl_document_get_game(pl_document_file_get_document(document_file));
}

const PlArea *test_level(const PlGame *game, const char *level)
{
    return pl_game_get_area(game, test_game_place(game, level).area);
}

PlArea *test_edit_level(PlGame *game, const char *level)
{
    return pl_game_edit_area(game, test_game_place(game, level).area);
}

void test_set_floor(PlDocumentFile *document_file, const char *level, guint floor)
{
    PlDocument *document = pl_document_file_get_document(document_file);

    test_edit_level(pl_document_begin_edit(document, "Floor"), level)->header.floor = floor;
    pl_document_commit(document);
}

void test_overfill(PlDocumentFile *document_file, const char *level)
{
    PlDocument *document = pl_document_file_get_document(document_file);
    PlArea *area = test_edit_level(pl_document_begin_edit(document, "Fill"), level);

    for (int column = 0; column <= PL_MAX_OBJECT_RECORDS; column++) {
        PlObject block = pl_object_make(PL_OBJECT_USED_BLOCK, column, 2);
        pl_area_add_object(area, &block);
    }
    pl_document_commit(document);
}
