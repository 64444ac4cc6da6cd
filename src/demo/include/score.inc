; score.inc: the notation of tunes, which assembles to the format of docs/music-format.md.
;
; A pattern is `pattern`, then `voice` for the melody, bass, harmony and drums in that order, each
; with its `notes`, then `end_pattern`. Drums may be left out, and repeat if they are short.

; Bytes so far: of the whole pool, and of the pattern's notes
pool_used    .set 0
pattern_used .set 0

.macro put_header byte
    .pushseg
    .segment "HEADERS"
    .lobytes byte
    .popseg
    pool_used .set pool_used + 1
.endmacro

.macro put byte
    .lobytes byte
    pool_used .set pool_used + 1
    pattern_used .set pattern_used + 1
.endmacro

; Entries of the index, by the names of their patterns.
.macro index list
    .pushseg
    .segment "INDEX"
    .repeat (.tcount({list}) + 1) / 2, i
        .byte <(.mid(2 * i, 1, {list}) - tune_pool)
        pool_used .set pool_used + 1
    .endrepeat
    .popseg
.endmacro

.macro pattern name, tempo
    .local start
    .pushseg
    .segment "HEADERS"
name:
    .popseg
start:
    .assert name - tune_pool < REACH, error, "the index cannot reach this pattern"
    put_header tempo
    put_header start
    put_header >start
    pattern_used .set 0
    singer .set MELODY - 1
.endmacro

; A miscounted bar cannot put the voices out of step.
.macro end_voice
    .if singer = MELODY
        duration .set elapsed
        put END_OF_VOICE
    .elseif singer = DRUMS
        .assert duration .mod elapsed = 0, error, "the drums do not fit the melody"
        put END_OF_VOICE
    .elseif singer > MELODY
        .assert elapsed = duration, error, .sprintf("%d semiquavers, not %d", elapsed, duration)
    .endif
.endmacro

.macro voice which
    end_voice
    .assert which = singer + 1, error, "the voices are out of order"
    singer .set which
    elapsed .set 0
    stated .set 0
    .if singer <> MELODY
        put_header pattern_used
    .endif
.endmacro

.macro end_pattern
    end_voice
    .assert pattern_used <= REACH, error, "this pattern is too long"
.endmacro

; Sets `column` to the place of a length in its row.
.macro find_column semiquavers
    column .set -1
    .repeat ROW_SIZE, i
        .if .mid(2 * i, 1, {NOTE_VALUES}) = semiquavers
            column .set i
        .endif
    .endrepeat
    .assert column >= 0, error, "no note has this length"
.endmacro

.macro put_note pitch
    .if singer = DRUMS
        .if pitch = R
            code .set NO_DRUM
        .else
            code .set pitch
        .endif
    .elseif singer = BASS .and pitch <> R
        find_code pitch + OCTAVE
    .else
        find_code pitch
    .endif
    .if singer < HARMONY
        put code
    .else
        .assert code <= NOTE_BITS, error, "the harmony cannot reach this note"
        put code | column >> 2 | column << 6
    .endif
.endmacro

; Notes of one length, at the pitch that is heard.
.macro notes semiquavers, list
    find_column semiquavers
    .if singer < HARMONY .and stated <> semiquavers
        put STATES_LENGTH | column
        stated .set semiquavers
    .endif
    .repeat (.tcount({list}) + 1) / 2, i
        put_note .mid(2 * i, 1, {list})
        elapsed .set elapsed + semiquavers
    .endrepeat
.endmacro

; The harmony's notes slide down from here on.
.macro slide
    put STARTS_SWEEP
.endmacro
