#include "app/widgets/pl-keyboard.h"

#define SHIFT_LEVEL 1

/* X11 and Wayland both number keys by their place. The keyval of an ASCII character is its code. */
#define FIRST_US_KEYCODE 10
static const char us_keys[] = "1234567890-=  qwertyuiop[]  asdfghjkl;'   zxcvbnm,./";

static guint find_on_us_keyboard(guint keyval)
{
    const char *key = keyval > GDK_KEY_space && keyval <= GDK_KEY_asciitilde
                          ? strchr(us_keys, (int)keyval)
                          : NULL;

    return key != NULL ? FIRST_US_KEYCODE + key - us_keys : 0;
}

guint pl_keyboard_place(guint keycode)
{
    guint index = keycode - FIRST_US_KEYCODE;

    return index < strlen(us_keys) && us_keys[index] != ' ' ? (guint)us_keys[index]
                                                            : GDK_KEY_VoidSymbol;
}

static GdkKeymapKey *list_keys(guint keyval, int *n_keys)
{
    GdkKeymapKey *keys = NULL;

    *n_keys = 0;
    if (keyval != GDK_KEY_VoidSymbol)
        gdk_display_map_keyval(gdk_display_get_default(), keyval, &keys, n_keys);
    return keys;
}

static gboolean is_nearer(const GdkKeymapKey *key, const GdkKeymapKey *other)
{
    return key->group != other->group ? key->group < other->group : key->level < other->level;
}

guint pl_keyboard_find(guint keyval)
{
    int n_keys;
    g_autofree GdkKeymapKey *keys = list_keys(keyval, &n_keys);
    const GdkKeymapKey *best = NULL;

    for (int i = 0; i < n_keys; i++) {
        if (keys[i].level <= SHIFT_LEVEL && (best == NULL || is_nearer(&keys[i], best)))
            best = &keys[i];
    }
    return best != NULL ? best->keycode : find_on_us_keyboard(keyval);
}

guint pl_keyboard_read(guint keycode)
{
    guint keyval = GDK_KEY_VoidSymbol;

    gdk_display_translate_key(gdk_display_get_default(), keycode, 0, 0, &keyval, NULL, NULL, NULL);
    return keyval;
}

guint pl_keyboard_name(guint keycode)
{
    guint keyval = pl_keyboard_place(keycode);

    return pl_keyboard_find(keyval) == keycode ? keyval : pl_keyboard_read(keycode);
}

static gboolean is_at_hand(guint keyval, guint layout)
{
    int n_keys;
    g_autofree GdkKeymapKey *keys = list_keys(keyval, &n_keys);

    for (int i = 0; i < n_keys; i++) {
        if (keys[i].group == (int)layout && keys[i].level == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean pl_keyboard_stands_for(GdkEvent *event, guint keyval)
{
    return keyval <= GDK_KEY_asciitilde && g_ascii_isalnum(keyval) &&
           pl_keyboard_find(keyval) == gdk_key_event_get_keycode(event) &&
           !is_at_hand(keyval, gdk_key_event_get_layout(event));
}
