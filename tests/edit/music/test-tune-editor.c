/* The music editor: each command is one undo step, and a refused one changes nothing. */
#include "edit/music/pl-listening.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-note-commands.h"
#include "edit/music/pl-note-drag.h"
#include "edit/music/pl-note-grid.h"
#include "edit/music/pl-tune-commands.h"
#include "game/parts/pl-keys.h"
#include "music/model/pl-phrasing.h"
#include "support/test-game.h"
#include "support/test-support.h"

#define BEAT 24
#define BAR (4 * BEAT)
#define C5 72
#define N_RANDOM_COMMANDS 60

typedef struct {
    PlDocument *document;
    PlTuneEditor *editor;
    const PlTuneState *state;
} Desk;

static void clear_desk(Desk *desk)
{
    g_assert_finalize_object(desk->editor);
    g_assert_finalize_object(desk->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Desk, clear_desk)

static Desk open_desk(const PlGame *game)
{
    PlDocument *document = pl_document_new(pl_game_copy(game));
    PlTuneEditor *editor = pl_tune_editor_new(document);

    return (Desk){ document, editor, pl_tune_editor_get_state(editor) };
}

/* The overworld's tune is two silent bars, and new notes are quarters. */
static Desk open_blank(const PlGame *game)
{
    Desk desk = open_desk(game);
    g_autoptr(PlTune) tune = pl_tune_new_silent(desk.state->kit);

    g_assert_true(pl_tune_set_pattern_frames(tune, desk.state->kit, 0, 2 * BAR, NULL));
    g_assert_true(pl_tune_editor_apply(desk.editor, "Blank", tune, 0, BEAT));
    pl_tune_editor_set_length(desk.editor, BEAT);
    pl_tune_editor_set_metre(desk.editor, 4);
    pl_tune_editor_set_cursor(desk.editor, 0, C5);
    return desk;
}

/* Reads them from the game, and not from the editor. */
static char *spell_notes(const Desk *desk)
{
    g_autoptr(PlMusic) music = pl_music_new(pl_document_get_game(desk->document), NULL);
    const PlTune *tune = pl_music_get_tune(music, desk->state->id);
    PlVoice voice = desk->state->voice;
    g_autoptr(GArray) notes = pl_pattern_list_notes(pl_tune_get_played(tune, desk->state->place),
                                                    desk->state->kit, voice, PL_SPEED_USUAL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < notes->len; i++) {
        g_autofree char *name = pl_pitch_name(voice, pl_notes_get(notes, i)->pitch);

        g_string_append_printf(text, "%s%s@%u", i > 0 ? " " : "", name,
                               pl_notes_get(notes, i)->start);
        if (voice != PL_VOICE_DRUMS)
            g_string_append_printf(text, "+%u", pl_notes_get(notes, i)->frames);
    }
    return g_string_free(text, FALSE);
}

static char *spell_order(const Desk *desk)
{
    const PlTune *tune = desk->state->tune;
    GString *text = g_string_new(NULL);

    for (guint place = 0; place < tune->order->len; place++)
        g_string_append_printf(text, "%s%c", place == tune->loop ? ":" : "",
                               (place == desk->state->place ? 'A' : 'a') +
                                   tune->order->data[place]);
    return g_string_free(text, FALSE);
}

#define assert_text(call, expected)          \
    G_STMT_START                             \
    {                                        \
        g_autofree char *text = call;        \
        g_assert_cmpstr(text, ==, expected); \
    }                                        \
    G_STMT_END
#define assert_notes(desk, expected) assert_text(spell_notes(&(desk)), expected)
#define assert_order(desk, expected) assert_text(spell_order(&(desk)), expected)
#define assert_remark(desk, part) g_assert_nonnull(strstr((desk).state->remark, part))

static void type(const Desk *desk, const char *letters)
{
    static const char names[] = "c d ef g a b";

    for (; *letters != '\0'; letters++)
        g_assert_true(*letters == '.'
                          ? pl_notes_type_rest(desk->editor)
                          : pl_notes_type(desk->editor, strchr(names, *letters) - names));
}

static void note_sound(GString *sounds, guint pitch, guint frames)
{
    g_string_append_printf(sounds, "%u ", pitch);
}

static void test_typing(PlGame *game)
{
    g_autoptr(GString) sounds = g_string_new(NULL);
    g_auto(Desk) desk = open_blank(game);

    g_signal_connect_swapped(desk.editor, "sounded", G_CALLBACK(note_sound), sounds);
    type(&desk, "cb.e");
    assert_notes(desk, "C5@0+24 B4@24+24 E5@72+24");
    g_assert_cmpstr(sounds->str, ==, "72 71 76 ");
    g_assert_true(pl_notes_delete_back(desk.editor));
    assert_notes(desk, "C5@0+24 B4@24+24");
    pl_cursor_go_to_note(desk.editor, -1);
    assert_text(pl_words_for_cursor(desk.state), "Melody, bar 1, beat 2, at B4. Note B4, 1/4.");

    pl_cursor_step_length(desk.editor, -1);
    assert_text(pl_words_for_length(desk.state->length, BEAT), "1/8 dotted");
    pl_tune_editor_set_length(desk.editor, BEAT / 2);
    g_assert_true(pl_notes_place(desk.editor, BEAT / 2, C5 + 2));
    assert_notes(desk, "C5@0+12 D5@12+12 B4@24+24");
    assert_remark(desk, "1 note gave way");

    g_assert_true(pl_notes_place(desk.editor, 2 * BAR, C5));
    g_assert_cmpuint(desk.state->frames, ==, 2 * BAR + BEAT);
    assert_remark(desk, "grown");
    pl_document_undo(desk.document);
    g_assert_cmpuint(desk.state->frames, ==, 2 * BAR);
    assert_notes(desk, "C5@0+12 D5@12+12 B4@24+24");
}

static void test_keys(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    type(&desk, "cd.e");
    pl_tune_editor_set_cursor(desk.editor, 0, C5);
    g_assert_false(pl_notes_nudge(desk.editor, 1));
    g_assert_false(pl_notes_stretch(desk.editor, 1));
    assert_remark(desk, "in the way");
    while (desk.state->cursor < 2 * BEAT)
        pl_cursor_step(desk.editor, 1, TRUE);
    g_assert_true(pl_notes_nudge(desk.editor, 1));
    g_assert_true(pl_notes_transpose(desk.editor, -PL_OCTAVE));
    g_assert_true(pl_notes_stretch(desk.editor, -1));
    assert_notes(desk, "C4@6+18 D4@30+18 E5@72+24");

    g_assert_true(pl_notes_cut(desk.editor));
    pl_cursor_step_voice(desk.editor, 1);
    pl_tune_editor_set_cursor(desk.editor, BAR, C5);
    g_assert_true(pl_notes_paste(desk.editor));
    assert_notes(desk, "C4@96+18 D4@120+18");
    g_assert_true(pl_notes_toggle_sweep(desk.editor));
    g_assert_cmpuint(pl_notes_find_sweep(desk.state), ==, BAR);
    g_assert_true(pl_notes_toggle_sweep(desk.editor));
    g_assert_cmpuint(pl_notes_find_sweep(desk.state), ==, G_MAXUINT);

    pl_tune_editor_set_voice(desk.editor, PL_VOICE_DRUMS);
    g_assert_false(pl_notes_paste(desk.editor));
    pl_tune_editor_set_cursor(desk.editor, 0, PL_DRUM_LOW);
    type(&desk, "cde");
    pl_tune_editor_set_cursor(desk.editor, 0, PL_DRUM_LOW);
    g_assert_true(pl_notes_nudge(desk.editor, 1));
    g_assert_true(pl_notes_transpose(desk.editor, 1));
    assert_notes(desk, "short@6 short@24 long@48");
}

static void test_lacking_rows(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);
    int row = C5;

    pl_tune_editor_set_voice(desk.editor, PL_VOICE_HARMONY);
    while (pl_grid_has_row(desk.state, row))
        row++;
    g_assert_false(pl_notes_place(desk.editor, 0, row));
    assert_remark(desk, "cannot play");
    g_assert_true(pl_notes_place(desk.editor, 0, row - 1));
    for (int i = 0; i < PL_N_PITCHES; i++) {
        pl_cursor_climb(desk.editor, -1);
        g_assert_true(pl_grid_has_row(desk.state, desk.state->pitch));
    }

    pl_tune_editor_set_voice(desk.editor, PL_VOICE_DRUMS);
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_DEATH);
    pl_tune_editor_set_voice(desk.editor, PL_VOICE_DRUMS);
    g_assert_cmpint(desk.state->voice, ==, PL_VOICE_MELODY);
    g_assert_nonnull(pl_words_for_lack(desk.state->kit, PL_VOICE_DRUMS));
}

static void drag(const Desk *desk, PlRollPoint from, PlRollPoint to)
{
    g_autoptr(PlNoteDrag) one = pl_note_drag_new(desk->editor, from, 3, FALSE);

    if (from.time != to.time || from.row != to.row) {
        pl_note_drag_move(one, (PlRollPoint){ from.time + BAR, from.row + 1 });
        pl_note_drag_move(one, to);
    }
    pl_note_drag_release(one);
}

static void test_pointer(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    drag(&desk, (PlRollPoint){ 28, C5 }, (PlRollPoint){ 28, C5 });
    drag(&desk, (PlRollPoint){ 73, C5 + 4 }, (PlRollPoint){ 73, C5 + 4 });
    assert_notes(desk, "C5@24+24 E5@72+24");
    drag(&desk, (PlRollPoint){ 47, C5 }, (PlRollPoint){ 58, C5 });
    assert_notes(desk, "C5@24+36 E5@72+24");
    drag(&desk, (PlRollPoint){ 2, C5 + 6 }, (PlRollPoint){ 80, C5 - 1 });
    g_assert_cmpuint(desk.state->selection->len, ==, 2);
    drag(&desk, (PlRollPoint){ 75, C5 + 4 }, (PlRollPoint){ -50, C5 + 5 });
    assert_notes(desk, "C#5@0+36 F5@48+24");
    pl_document_undo(desk.document);
    assert_notes(desk, "C5@24+36 E5@72+24");
    g_assert_cmpstr(pl_document_get_undo_label(desk.document), ==, "Resize Notes");

    pl_note_erase(desk.editor, (PlRollPoint){ 30, C5 + 1 });
    pl_note_erase(desk.editor, (PlRollPoint){ 80, C5 + 4 });
    assert_notes(desk, "C5@24+36");
    g_assert_null(pl_note_drag_new(desk.editor, (PlRollPoint){ 0, 0, TRUE }, 0, FALSE));
    g_assert_cmpint(desk.state->voice, ==, PL_VOICE_DRUMS);
}

static void test_drift(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    g_assert_true(pl_notes_place(desk.editor, 2 * BEAT - 1, C5));
    g_assert_cmpuint(pl_grid_floor(desk.state, 2 * BEAT + 1), ==, 2 * BEAT - 1);
    g_assert_true(pl_notes_place(desk.editor, BEAT, C5 + 2));
    assert_notes(desk, "D5@24+23 C5@47+24");
}

static void test_order(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    type(&desk, "c");
    g_assert_false(pl_order_remove(desk.editor));
    g_assert_true(pl_order_repeat(desk.editor));
    g_assert_true(pl_order_loop_here(desk.editor));
    g_assert_true(pl_order_duplicate(desk.editor));
    assert_order(desk, "a:aB");
    assert_notes(desk, "C5@0+24");
    g_assert_true(pl_order_add_silence(desk.editor));
    assert_order(desk, "a:abC");
    assert_notes(desk, "");
    g_assert_true(pl_order_move(desk.editor, -1));
    assert_order(desk, "a:aBc");
    assert_notes(desk, "");
    g_assert_true(pl_order_choose(desk.editor, 0));
    assert_order(desk, "a:aAb");
    assert_remark(desk, "pattern B");
    g_assert_true(pl_order_separate(desk.editor));
    assert_order(desk, "a:aBc");
    pl_tune_editor_show_place(desk.editor, 0);
    g_assert_true(pl_order_remove(desk.editor));
    assert_order(desk, ":Abc");
    g_assert_null(desk.state->remark);
}

static void test_length_and_tempo(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    type(&desk, "cdefg");
    g_assert_true(pl_pattern_resize(desk.editor, BAR));
    assert_remark(desk, "1 note was cut off");
    pl_tune_editor_set_metre(desk.editor, 5);
    g_assert_true(pl_tempo_choose(desk.editor, 2 * BEAT));
    assert_notes(desk, "C5@0+48 D5@48+48 E5@96+48 F5@144+48");
    g_assert_cmpuint(desk.state->beat, ==, 2 * BEAT);
    g_assert_cmpuint(desk.state->length, ==, 2 * BEAT);
    pl_document_undo(desk.document);
    g_assert_cmpuint(desk.state->beat, ==, BEAT);
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_WATER);
    pl_document_redo(desk.document);
    g_assert_cmpuint(desk.state->metre, ==, 5);
    g_assert_cmpuint(desk.state->beat, ==, 2 * BEAT);
}

static void test_room(PlGame *game)
{
    g_auto(Desk) desk = open_desk(game);
    PlRevision revision = 0;

    do
        revision = pl_game_get_revision(pl_document_get_game(desk.document));
    while (pl_order_repeat(desk.editor));
    g_assert_true(desk.state->is_refusal);
    g_assert_cmpuint(pl_game_get_revision(pl_document_get_game(desk.document)), ==, revision);

    guint used = pl_tune_editor_get_space(desk.editor).used;
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_WATER);
    g_assert_true(pl_tune_copy_from(desk.editor, PL_TUNE_UNDERGROUND));
    g_assert_cmpuint(pl_tune_editor_get_space(desk.editor).used, <, used);
    pl_tune_editor_set_metre(desk.editor, 3);
    g_assert_true(pl_tune_clear(desk.editor));
    assert_notes(desk, "");
    g_assert_cmpuint(desk.state->metre, ==, 4);
}

static void test_clearing_tells_the_gain(PlGame *game)
{
    g_auto(Desk) desk = open_desk(game);

    pl_tune_editor_show_tune(desk.editor, PL_TUNE_STAR);
    g_assert_true(pl_tune_copy_from(desk.editor, PL_TUNE_CLOUD));
    g_assert_true(pl_tune_clear(desk.editor));
    assert_remark(desk, "freed no room");
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_WATER);

    guint used = pl_tune_editor_get_space(desk.editor).used;
    g_assert_true(pl_tune_clear(desk.editor));

    g_autofree char *gain =
        g_strdup_printf("freed %u bytes", used - pl_tune_editor_get_space(desk.editor).used);
    assert_remark(desk, gain);
}

static void test_tempos_that_lack_room(PlGame *game)
{
    g_auto(Desk) desk = open_desk(game);
    guint n_lacking = 0;

    for (PlTuneId id = PL_TUNE_WATER; id <= PL_TUNE_CASTLE; id++) {
        pl_tune_editor_show_tune(desk.editor, id);
        pl_tune_editor_set_cursor(desk.editor, desk.state->frames, C5);
        while (pl_notes_place(desk.editor, desk.state->cursor, C5))
            continue;
    }
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_OVERWORLD);

    g_autoptr(GArray) beats =
        pl_tune_list_beats(desk.state->tune, desk.state->kit, desk.state->beat);
    for (guint i = 0; i < beats->len; i += 3) {
        guint beat = g_array_index(beats, guint, i), present = desk.state->beat;
        g_autofree char *lack = pl_tempo_describe_lack(desk.editor, beat);

        g_assert_cmpint(pl_tempo_choose(desk.editor, beat), ==, lack == NULL);
        if (lack == NULL && beat != present)
            pl_document_undo(desk.document);
        n_lacking += lack != NULL;
    }
    g_assert_cmpuint(n_lacking, >, 0);
}

static void test_bars_count_on(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    g_assert_true(pl_order_repeat(desk.editor));
    pl_tune_editor_set_cursor(desk.editor, BAR + BEAT, C5);
    assert_text(pl_words_for_cursor(desk.state), "Melody, bar 4, beat 2, at C5. A rest.");
}

static void test_undo_shows_the_change(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);

    g_assert_true(pl_order_add_silence(desk.editor));
    pl_tune_editor_set_voice(desk.editor, PL_VOICE_BASS);
    type(&desk, "c");
    assert_notes(desk, "C3@0+24");
    pl_tune_editor_show_tune(desk.editor, PL_TUNE_CASTLE);
    pl_tune_editor_set_voice(desk.editor, PL_VOICE_MELODY);
    g_assert_true(pl_tune_choose(desk.editor, PL_CHOICE_WATER, PL_TUNE_STAR));
    assert_text(pl_game_get(pl_document_get_game(desk.document), "tune.water", NULL), "star");
    pl_document_undo(desk.document);
    g_assert_cmpint(desk.state->id, ==, PL_TUNE_CASTLE);
    pl_document_undo(desk.document);
    g_assert_cmpint(desk.state->id, ==, PL_TUNE_OVERWORLD);
    g_assert_cmpint(desk.state->voice, ==, PL_VOICE_BASS);
    assert_order(desk, ":aB");
}

static void test_listening(PlGame *game)
{
    g_auto(Desk) desk = open_blank(game);
    PlListening listening = { .muted = 1U << PL_VOICE_BASS, .soloed = 1U << PL_VOICE_WAVE };

    type(&desk, "cdef");
    g_assert_true(pl_order_repeat(desk.editor));
    for (guint mode = 0; mode < 4; mode++) {
        listening.hurries = mode & 1;
        listening.repeat = mode & 2 ? PL_REPEAT_PATTERN : PL_REPEAT_TUNE;

        g_autoptr(PlJukebox) jukebox =
            pl_listening_start(&listening, desk.editor, (PlMoment){ 1, 2 * BEAT }, NULL);
        guint frame = pl_jukebox_tell(jukebox), usual = 2 * BEAT + (mode & 2 ? 0 : 2 * BAR);
        PlMoment moment = pl_listening_locate(&listening, desk.state, frame);

        g_assert_true(listening.hurries ? frame < usual : frame == usual);
        g_assert_cmpuint(moment.place, ==, 1);
        g_assert_cmpuint(moment.time, ==, 2 * BEAT);
    }
    g_assert_cmphex(pl_listening_get_voices(&listening, desk.state->kit), ==,
                    PL_ALL_VOICES & ~listening.muted);
    listening.soloed = 1U << PL_VOICE_DRUMS;
    g_assert_cmphex(pl_listening_get_voices(&listening, desk.state->kit), ==, listening.soloed);
}

static void test_wave(PlGame *game)
{
    g_auto(Desk) desk = open_desk(game);

    pl_tune_editor_show_tune(desk.editor, PL_TUNE_ENDING);
    pl_tune_editor_set_voice(desk.editor, PL_VOICE_WAVE);
    g_assert_cmpint(desk.state->voice, ==, PL_VOICE_WAVE);

    guint other = PL_N_TIMBRES + 1 - pl_tune_get_played(desk.state->tune, 0)->timbre;
    g_assert_true(pl_pattern_choose_timbre(desk.editor, other));
    g_assert_cmpuint(pl_tune_get_played(desk.state->tune, 0)->timbre, ==, other);
}

static gboolean run_any_command(const Desk *desk, GRand *random)
{
    static gboolean (*const plain[])(PlTuneEditor *) = {
        pl_notes_delete, pl_notes_cut, pl_notes_paste, pl_notes_toggle_sweep, pl_order_remove,
    };
    static gboolean (*const directed[])(PlTuneEditor *, int) = {
        pl_notes_transpose,
        pl_notes_nudge,
        pl_notes_stretch,
    };
    guint which = g_rand_int_range(random, 0, 12);
    int direction = g_rand_boolean(random) ? 1 : -1;

    pl_cursor_step_length(desk->editor, direction);
    if (which < G_N_ELEMENTS(plain))
        return plain[which](desk->editor);
    which -= G_N_ELEMENTS(plain);
    if (which < G_N_ELEMENTS(directed))
        return directed[which](desk->editor, direction);
    return pl_notes_place(desk->editor, desk->state->cursor, desk->state->pitch);
}

/* On the game's own tunes. Undo leads back to the very bytes. */
static void test_at_random(PlGame *game)
{
    g_autoptr(GRand) random = test_rand_new();
    g_auto(Desk) desk = open_desk(game);
    guint n_made = 0;

    pl_tune_editor_show_tune(desk.editor, PL_TUNE_WATER);
    g_assert_true(pl_tune_clear(desk.editor));
    for (guint i = 0; i < N_RANDOM_COMMANDS; i++) {
        PlRevision revision = pl_game_get_revision(pl_document_get_game(desk.document));

        pl_cursor_step_tune(desk.editor, 1);
        pl_tune_editor_show_place(desk.editor, g_rand_int_range(random, 0, 8));
        pl_tune_editor_set_voice(desk.editor, g_rand_int_range(random, 0, PL_N_VOICES));
        pl_tune_editor_set_cursor(
            desk.editor, pl_grid_floor(desk.state, g_rand_double(random) * desk.state->frames),
            g_rand_int_range(random, PL_DRUM_LOW, C5 + PL_OCTAVE));
        if (run_any_command(&desk, random)) {
            n_made++;
            continue;
        }
        g_test_message("%s", desk.state->remark);
        g_assert_true(desk.state->is_refusal);
        g_assert_cmpuint(pl_game_get_revision(pl_document_get_game(desk.document)), ==, revision);
    }
    g_assert_cmpuint(n_made, >, N_RANDOM_COMMANDS / 5);
    while (pl_document_get_undo_label(desk.document) != NULL)
        pl_document_undo(desk.document);
    g_assert_true(pl_game_equal(pl_document_get_game(desk.document), game));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/tune-editor/typing", test_typing);
    test_add_for_games("/tune-editor/keys", test_keys);
    test_add_for_games("/tune-editor/lacking-rows", test_lacking_rows);
    test_add_for_games("/tune-editor/pointer", test_pointer);
    test_add_for_games("/tune-editor/drift", test_drift);
    test_add_for_games("/tune-editor/order", test_order);
    test_add_for_games("/tune-editor/length-and-tempo", test_length_and_tempo);
    test_add_for_games("/tune-editor/room", test_room);
    test_add_for_games("/tune-editor/clearing-tells-the-gain", test_clearing_tells_the_gain);
    test_add_for_games("/tune-editor/tempos-that-lack-room", test_tempos_that_lack_room);
    test_add_for_games("/tune-editor/bars-count-on", test_bars_count_on);
    test_add_for_games("/tune-editor/undo-shows-the-change", test_undo_shows_the_change);
    test_add_for_games("/tune-editor/listening", test_listening);
    test_add_for_sequels("/tune-editor/wave", test_wave);
    test_add_for_all("/tune-editor/at-random", test_at_random);
    return g_test_run();
}
