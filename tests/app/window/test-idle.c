/* Keeping the screen awake, as a made-up session manager on a bus of the test's own sees it. */
#include "support/test-window.h"

#define MANAGER "org.gnome.SessionManager"
#define COOKIE 7

static const char interface_xml[] =
    "<node><interface name='" MANAGER "'>"
    "<method name='Inhibit'>"
    "<arg type='s'/><arg type='u'/><arg type='s'/><arg type='u'/><arg type='u' direction='out'/>"
    "</method>"
    "<method name='Uninhibit'><arg type='u'/></method>"
    "</interface></node>";

static GTestDBus *bus;
static int n_inhibitors, is_serving; /* atomic */

static void answer(GDBusConnection *connection, const char *sender, const char *path,
                   const char *interface, const char *method, GVariant *arguments,
                   GDBusMethodInvocation *invocation, gpointer data)
{
    gboolean inhibits = g_str_equal(method, "Inhibit");
    guint last;

    g_variant_get_child(arguments, g_variant_n_children(arguments) - 1, "u", &last);
    g_assert_cmpuint(last, ==, inhibits ? GTK_APPLICATION_INHIBIT_IDLE : COOKIE);
    g_atomic_int_add(&n_inhibitors, inhibits ? 1 : -1);
    g_dbus_method_invocation_return_value(invocation,
                                          inhibits ? g_variant_new("(u)", COOKIE) : NULL);
}

static void start_serving(GDBusConnection *connection, const char *name, gpointer data)
{
    g_atomic_int_set(&is_serving, TRUE);
}

/* In a thread, because GTK waits for the answers. */
static gpointer serve(gpointer data)
{
    static const GDBusInterfaceVTable methods = { answer };
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GMainLoop) loop = g_main_loop_new(context, FALSE);
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(interface_xml, NULL);
    g_autoptr(GDBusConnection) connection =
        g_dbus_connection_new_for_address_sync(g_test_dbus_get_bus_address(bus),
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, NULL);

    g_main_context_push_thread_default(context);
    g_dbus_connection_register_object(connection, "/org/gnome/SessionManager", node->interfaces[0],
                                      &methods, NULL, NULL, NULL);
    g_bus_own_name_on_connection(connection, MANAGER, 0, start_serving, NULL, NULL, NULL);
    g_main_loop_run(loop);
    return NULL;
}

#define wait_for_inhibitors(count) \
    test_window_wait_until(g_atomic_int_get(&n_inhibitors) == (count))

static void test_only_while_playing(void)
{
    PlWindow *window = test_window_open(NULL);

    g_assert_cmpint(g_atomic_int_get(&n_inhibitors), ==, 0);
    test_window_xdotool(window, "key F5");
    wait_for_inhibitors(1);
    test_window_xdotool(window, "key p");
    wait_for_inhibitors(0);
    test_window_xdotool(window, "key p s F5");
    wait_for_inhibitors(1);
    test_window_xdotool(window, "key Escape");
    wait_for_inhibitors(0);
    test_window_xdotool(window, "key F7");
    wait_for_inhibitors(1);
    test_window_xdotool(window, "key ctrl+l");
    wait_for_inhibitors(0);
    test_window_xdotool(window, "key F5");
    wait_for_inhibitors(1);
    test_window_close(window);
    wait_for_inhibitors(0);
}

int main(int argc, char **argv)
{
    g_autofree char *display = g_strdup(g_getenv("DISPLAY"));

    /* The bus ends with the process. Starting it unsets the display. */
    bus = g_test_dbus_new(G_TEST_DBUS_NONE);
    g_test_dbus_up(bus);
    if (display != NULL)
        g_setenv("DISPLAY", display, TRUE);
    g_thread_unref(g_thread_new("session-manager", serve, NULL));
    test_window_wait_until(g_atomic_int_get(&is_serving));

    test_window_init(&argc, &argv);
    g_test_add_func("/idle/only-while-playing", test_only_while_playing);
    return g_test_run();
}
