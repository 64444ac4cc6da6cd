#include "level/format/pl-record.h"

#define CODE_SHIFT 4
#define CODE_MASK 0x07
#define ROW_13_CODE_MASK 0x3F
#define ROW_14_CODE_SHIFT 6
#define BACKGROUND_SHIFT 4
#define BACKGROUND_MASK 0x03
#define FOREGROUND_MASK 0x07

#define PIPE_CODE 7
#define ENTERABLE_PIPE_CODE 0
#define PIPE_IS_ENTERABLE 0x08
#define PIPE_HEIGHT_MASK 0x07

#define ENEMY_CODE_MASK 0x3F
#define ENEMY_HARD_ONLY 0x40
#define LINK_WORLD_SHIFT 5

static guint8 first_byte(int column, int row)
{
    return (column % PL_PAGE_COLUMNS) << 4 | row;
}

static PlCode read_code(const guint8 *record)
{
    guint number = record[1] >> CODE_SHIFT & CODE_MASK;

    switch (pl_record_row(record)) {
    case 12:
        return (PlCode){ PL_FAMILY_ROW_12, number };
    case 13:
        return (PlCode){ PL_FAMILY_ROW_13, record[1] & ROW_13_CODE_MASK };
    case 14:
        return (PlCode){ PL_FAMILY_ROW_14, record[1] >> ROW_14_CODE_SHIFT & 1 };
    case 15:
        return (PlCode){ PL_FAMILY_ROW_15, number };
    default:
        if (number == 0)
            return (PlCode){ PL_FAMILY_SMALL, pl_record_nibble(record) };
        if (number == PIPE_CODE && (record[1] & PIPE_IS_ENTERABLE))
            number = ENTERABLE_PIPE_CODE;
        return (PlCode){ PL_FAMILY_LARGE, number };
    }
}

/* The inverse of read_code(). Returns: a spelling with no length or values yet */
static guint spell_code(PlCode code, int row)
{
    switch (code.family) {
    case PL_FAMILY_ROW_12:
        return 12 << 8 | code.number << CODE_SHIFT;
    case PL_FAMILY_ROW_13:
        return 13 << 8 | PL_OBJECT_NOT_SKIP | code.number;
    case PL_FAMILY_ROW_14:
        return 14 << 8 | code.number << ROW_14_CODE_SHIFT;
    case PL_FAMILY_ROW_15:
        return 15 << 8 | code.number << CODE_SHIFT;
    case PL_FAMILY_SMALL:
        return row << 8 | code.number;
    default:
        if (code.number == ENTERABLE_PIPE_CODE)
            return row << 8 | PIPE_CODE << CODE_SHIFT | PIPE_IS_ENTERABLE;
        return row << 8 | code.number << CODE_SHIFT;
    }
}

PlObjectKind pl_object_record_classify(const PlCatalogue *catalogue, const guint8 *record)
{
    PlCode code = read_code(record);
    const PlFamilyCodes *codes = &catalogue->families[code.family];

    return code.number < codes->n_kinds ? codes->kinds[code.number] : PL_OBJECT_RAW;
}

/* Reads the row, length and values of an object whose kind is known. */
static void read_values(PlObject *object, const guint8 *record)
{
    const PlObjectInfo *info = pl_object_info(object->kind);
    int nibble = pl_record_nibble(record);

    if (object->kind == PL_OBJECT_CASTLE) {
        object->row = nibble;
    } else if (object->kind == PL_OBJECT_EXIT_PIPE) {
        object->row = nibble - 1;
    } else if (object->kind == PL_OBJECT_FLOOR_CHANGE) {
        object->floor = nibble;
        object->background = record[1] >> BACKGROUND_SHIFT & BACKGROUND_MASK;
    } else if (object->kind == PL_OBJECT_FOREGROUND_CHANGE) {
        object->foreground = nibble & FOREGROUND_MASK;
    } else if (info->max_length == PIPE_HEIGHT_MASK + 1) {
        object->length = MAX((nibble & PIPE_HEIGHT_MASK) + 1, info->min_length);
    } else if (info->axis != PL_AXIS_NONE) {
        object->length = nibble + 1;
    }
}

void pl_object_record_change_scenery(const guint8 *record, PlScenery *scenery)
{
    PlCode code = read_code(record);

    if (code.family == PL_FAMILY_ROW_14 && code.number != 0) {
        pl_scenery_set_foreground(scenery, record[1] & FOREGROUND_MASK);
    } else if (code.family == PL_FAMILY_ROW_14) {
        scenery->floor = pl_record_nibble(record);
        scenery->background = record[1] >> BACKGROUND_SHIFT & BACKGROUND_MASK;
    }
}

/* The inverse of read_values(). */
static guint spell_values(const PlObject *object)
{
    switch (object->kind) {
    case PL_OBJECT_CASTLE:
        return object->row;
    case PL_OBJECT_EXIT_PIPE:
        return object->row + 1;
    case PL_OBJECT_FLOOR_CHANGE:
        return object->background << BACKGROUND_SHIFT | object->floor;
    case PL_OBJECT_FOREGROUND_CHANGE:
        return object->foreground;
    default:
        return object->length - 1;
    }
}

/* Returns: 0 if there is none */
static guint usual_spelling(const PlCatalogue *catalogue, const PlObject *object)
{
    PlCode code;

    if (!pl_catalogue_find_code(catalogue, object->kind, &code))
        return 0;
    return PL_SPELLING_SET | spell_code(code, object->row) | spell_values(object);
}

PlObject pl_object_record_decode(const PlCatalogue *catalogue, const guint8 *record, int page)
{
    int column = page * PL_PAGE_COLUMNS + pl_record_column(record);
    int row = pl_record_row(record);
    guint spelling = PL_SPELLING_SET | row << 8 | (record[1] & ~PL_PAGE_FLAG);
    PlObject object = pl_object_make(pl_object_record_classify(catalogue, record), column, row);

    read_values(&object, record);
    if (!pl_object_is_valid(&object))
        object = pl_object_make(PL_OBJECT_RAW, column, 0);
    if (spelling != usual_spelling(catalogue, &object))
        object.spelling = spelling;
    return object;
}

static void write_spelling(guint spelling, int column, guint8 *record)
{
    record[0] = first_byte(column, spelling >> 8 & 0x0F);
    record[1] = spelling & 0xFF & ~PL_PAGE_FLAG;
}

/* Returns: whether the object's own spelling, which this writes to @record, still means it */
static gboolean try_own_spelling(const PlCatalogue *catalogue, const PlObject *object,
                                 guint8 *record)
{
    if (object->spelling == 0)
        return FALSE;

    write_spelling(object->spelling, object->column, record);
    if (pl_object_record_is_skip(record))
        return FALSE;
    PlObject meant = pl_object_record_decode(catalogue, record, object->column / PL_PAGE_COLUMNS);
    meant.plant = object->plant;
    return pl_object_equal(&meant, object);
}

guint pl_object_record_encode(const PlCatalogue *catalogue, const PlObject *object, guint8 *record)
{
    g_return_val_if_fail(pl_object_is_valid(object), 0);

    if (try_own_spelling(catalogue, object, record))
        return PL_RECORD_SIZE;

    guint spelling = usual_spelling(catalogue, object);
    write_spelling(spelling, object->column, record);
    return spelling != 0 ? PL_RECORD_SIZE : 0;
}

PlEnemy pl_enemy_record_decode(const PlCatalogue *catalogue, const guint8 *record, int page)
{
    PlEnemy enemy = { .column = page * PL_PAGE_COLUMNS + pl_record_column(record) };

    if (pl_record_row(record) == PL_ENEMY_LINK_ROW) {
        enemy.kind = PL_ENEMY_LINK;
        enemy.link.pointer = record[1] & ~PL_PAGE_FLAG;
        enemy.link.world = record[2] >> LINK_WORLD_SHIFT;
        enemy.link.page = record[2] % PL_LINK_PAGES;
        return enemy;
    }

    enemy.kind = record[1] & ENEMY_CODE_MASK;
    if (enemy.kind == PL_ENEMY_STILL_KOOPA)
        enemy.kind = catalogue->enemy_4;
    enemy.row = pl_record_row(record);
    enemy.hard_only = (record[1] & ENEMY_HARD_ONLY) != 0;
    return enemy;
}

guint pl_enemy_record_encode(const PlCatalogue *catalogue, const PlEnemy *enemy, guint8 *record)
{
    g_return_val_if_fail(pl_enemy_is_valid(enemy), 0);

    if (!pl_catalogue_has_enemy(catalogue, enemy->kind))
        return 0;

    if (enemy->kind == PL_ENEMY_LINK) {
        record[0] = first_byte(enemy->column, PL_ENEMY_LINK_ROW);
        record[1] = enemy->link.pointer;
        record[2] = enemy->link.world << LINK_WORLD_SHIFT | enemy->link.page;
        return PL_LINK_RECORD_SIZE;
    }

    guint code = enemy->kind == catalogue->enemy_4 ? PL_ENEMY_STILL_KOOPA : enemy->kind;
    record[0] = first_byte(enemy->column, enemy->row);
    record[1] = code | (enemy->hard_only ? ENEMY_HARD_ONLY : 0);
    return PL_RECORD_SIZE;
}
