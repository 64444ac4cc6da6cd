; patterns.s: playing the voices of one pattern. See docs/music-format.md.
;
; Routines take a voice in X, and keep it. A voice that an effect has borrowed is read but not heard.

.include "plumb-bob.inc"
.include "voices.inc"

.export open_pattern, play_pattern, silence_voice
.import LENGTHS_SIZE

DRUM_TUNES    = <~(TUNE_UNDERGROUND | TUNE_CASTLE)
HELD_TUNES    = TUNE_WATER | TUNE_CASTLE
HELD_JINGLES  = <~(JINGLE_DEATH | JINGLE_SPARE | JINGLE_SILENCE)
SHORTEST_HELD = 18              ; frames
SLIDE_DOWN    = %10100101
HISS          = 2               ; pitches of noise
RATTLE        = 6
THUD          = 13

.zeropage
pattern: .res 2

.bss
row:        .res 1
drum_start: .res 1
sliding:    .res 1
offset:     .res VOICES
length:     .res VOICES         ; in frames, and 0 for 256; it lasts from one tune into the next
countdown:  .res VOICES

.code

; Starts the pattern of entry Y of the index, and plays its first frame.
.proc open_pattern
    ldx tune_pool, y
    lda tune_pool + Header::drums, x
    sta drum_start
    sta offset + DRUMS
    lda tune_pool + Header::harmony, x
    sta offset + HARMONY
    lda tune_pool + Header::bass, x
    sta offset + BASS
    lda tune_pool + Header::address + 1, x
    sta pattern + 1
    lda tune_pool + Header::address, x
    sta pattern
    lda tune_pool + Header::row, x
    sta row
    store offset + MELODY, 0
    sta sliding
    sta loudness + BASS
    lda #1
    .repeat ::VOICES, voice
        sta countdown + voice
    .endrepeat
.endproc
    ; falls through

.proc play_pattern
    ldx #MELODY
    dec countdown, x
    bne bass
    jsr read_byte
    jeq end_of_pattern
    jsr step_melody
bass:
    inx
    dec countdown, x
    bne harmony
    jsr step_bass
harmony:
    inx
    lda offset, x
    beq drums
    dec countdown, x
    bne drums
    jsr step_harmony
drums:
    inx
    lda area_playing
mask:
    and #DRUM_TUNES
    look_symbol $286, mask + 1          ; MUSIC_DRUM_TUNES
    beq done
    dec countdown, x
    jeq step_drums
done:
    rts
.endproc

; Returns the voice's next byte in A, and its flags.
.proc read_byte
    ldy offset, x
    inc offset, x
    lda (pattern), y
    rts
.endproc

; Takes the length whose place in the row is in the low bits of A.
.proc take_length
    and #ROW_SIZE - 1
    add row
    adc hurry_rows
    tay
table:
    lda lengths, y
    look_symbol $282, table + 1, LENGTHS_SIZE   ; MUSIC_LENGTHS
    sta length, x
    rts
.endproc

; Returns in Y the code of the step of melody or bass that starts with byte A, and its flags.
.proc read_stated
    tay
    bpl done
    jsr take_length
    jsr read_byte
    tay
done:
    rts
.endproc

; Returns in Y the code in byte A of harmony or drums, and starts to count its length.
.proc split_joint
    pha
    asl                         ; bits 0, 7 and 6 become 2, 1 and 0
    adc #0
    asl
    adc #0
    jsr take_length
    sta countdown, x
    pla
    and #NOTE_BITS
    tay
    rts
.endproc

.proc step_melody
    jsr read_stated
    lda length, x
    sta countdown, x
.endproc
    ; falls through

; Plays code Y on the melody or the harmony. In the castle's jingle a rest holds the note before.
.proc play_square
    lda effect_place, x
    bne done
    lda periods + 1, y
    bne note
    lda jingle_playing
    cmp #JINGLE_CASTLE_CLEAR
    bne silence_voice
done:
    rts
note:
    jsr choose_touch
    cpx #HARMONY
    adc #0
    jsr strike_tone
    lda sliding
    beq done
    cpx #HARMONY
    bne done
    sta APU_SWEEP + PULSE_1
    rts
.endproc

; Returns the melody's TOUCH_ in A. Keeps Y.
.proc choose_touch
    lda jingle_playing
    cmp #JINGLE_CASTLE_CLEAR
    beq organ
    lda area_playing
    and #<~TUNE_WATER
    beq bell
    lda #TOUCH_PLUCK
    rts
bell:
    lda #TOUCH_BELL
    rts
organ:
    lda #TOUCH_ORGAN
    rts
.endproc

.proc silence_voice
    lda effect_place, x
    bne done
    sta loudness, x
done:
    rts
.endproc

.proc step_harmony
    jsr read_byte
    bne note
    store sliding, SLIDE_DOWN
    bne step_harmony            ; always
note:
    jsr split_joint
    jmp play_square
.endproc

; A zero leaves the countdown at 0, which is 256 frames of silence.
.proc step_bass
    jsr read_byte
    jsr read_stated
    beq silence_voice
    lda length, x
    sta countdown, x
    jsr is_held
    lda periods + 1, y
    beq rest
    lda #TOUCH_SHORT_BASS
    adc #0
    jmp strike_tone
rest:
    bcc silence_voice
    lda touch, x
    cmp #TOUCH_HELD_BASS
    bne silence_voice
    rts
.endproc

; Sets the carry if the bass's step is one that holds. Keeps Y.
.proc is_held
    lda area_playing
mask:
    and #HELD_TUNES
    look_symbol $287, mask + 1          ; MUSIC_HELD_TUNES
    bne if_long
    lda jingle_playing
    and #HELD_JINGLES
    clc
    beq done
if_long:
    lda length, x
    subtract #1
    cmp #SHORTEST_HELD - 1
done:
    rts
.endproc

; Drums that start at offset 0 take a zero for a rest.
.proc step_drums
    jsr read_byte
    bne beat
    lda drum_start
    sta offset, x
    bne step_drums
beat:
    jsr split_joint
    lda effect_place, x
    bne done
    cpy #LOW
    beq low
    cpy #LONG
    beq long
    tya
    and #SHORT
    jeq silence_voice
    lda #TOUCH_SHORT_DRUM
    ldy #HISS
    jmp strike_noise
low:
    lda #TOUCH_LOW_DRUM
    ldy #THUD
    jmp strike_noise
long:
    lda #TOUCH_LONG_DRUM
    ldy #RATTLE
    jmp strike_noise
done:
    rts
.endproc
