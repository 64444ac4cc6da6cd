#include "level/fit/pl-wishes.h"

PlWishes *pl_wishes_new(guint n_columns)
{
    PlWishes *wishes = g_new(PlWishes, 1);

    *wishes = (PlWishes){ n_columns, g_new0(PlColumnWish, n_columns) };
    return wishes;
}

PlWishes *pl_wishes_new_for_grid(const PlGrid *grid)
{
    PlWishes *wishes = pl_wishes_new(grid->n_columns);

    for (int column = 0; column < (int)grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            pl_wishes_allow(wishes, column, row, grid->columns[column].cells[row].metatile,
                            PL_GRADE_RIGHT);
    }
    return wishes;
}

PlWishes *pl_wishes_copy_exact(const PlWishes *wishes)
{
    PlWishes *exact = pl_wishes_new(wishes->n_columns);

    for (guint column = 0; column < wishes->n_columns; column++) {
        PlColumnWish *wish = &exact->columns[column];

        *wish = wishes->columns[column];
        memcpy(wish->near, wish->right, sizeof wish->near);
    }
    return exact;
}

void pl_wishes_free(PlWishes *wishes)
{
    g_free(wishes->columns);
    g_free(wishes);
}

void pl_wishes_allow(PlWishes *wishes, int column, int row, guint8 metatile, PlGrade grade)
{
    PlColumnWish *wish = &wishes->columns[column];

    wish->near[metatile] |= (grade >= PL_GRADE_NEAR) << row;
    wish->right[metatile] |= (grade >= PL_GRADE_RIGHT) << row;
}

void pl_wishes_forget(PlWishes *wishes, int column, int row)
{
    PlColumnWish *wish = &wishes->columns[column];

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        wish->near[metatile] &= ~(1U << row);
        wish->right[metatile] &= ~(1U << row);
    }
}

PlGrade pl_wishes_grade(const PlWishes *wishes, int column, int row, guint8 metatile)
{
    const PlColumnWish *wish = &wishes->columns[column];

    if (wish->right[metatile] >> row & 1)
        return PL_GRADE_RIGHT;
    return wish->near[metatile] >> row & 1 ? PL_GRADE_NEAR : PL_GRADE_WRONG;
}
