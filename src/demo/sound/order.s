; order.s: which pattern is played next.
;
; A tune that loops and takes no time would never leave this, as in the game whose format it is.
; The editor refuses such a tune, and its tests rely on the hang to show that it does.

.include "plumb-bob.inc"
.include "voices.inc"

.export run_music, end_of_pattern, forget_music
.importzp ORDER_LOOP, ORDER_END

ORDER_START = 2 * QUEUE_TUNES
ONCE_ONLY   = TUNE_PIPE | TUNE_SILENCE

.bss
order_place: .res 1             ; the entry of the index that the overworld plays next
interrupted: .res 1             ; the area's tune when the last jingle began

look_symbol $289, area_queue        ; MUSIC_AREA_QUEUE
look_symbol $28A, jingle_queue      ; MUSIC_JINGLE_QUEUE
look_symbol $28B, area_playing      ; MUSIC_AREA_PLAYING
look_symbol $28C, jingle_playing    ; MUSIC_JINGLE_PLAYING
look_symbol $28D, hurry_rows        ; MUSIC_HURRY

.code

.proc forget_music
    store area_queue, 0
    sta jingle_queue
    sta hurry_rows
.endproc
    ; falls through

.proc stop_music
    store area_playing, 0
    sta jingle_playing
    ldx #VOICES - 1
next:
    jsr silence_voice
    dex
    bpl next
    rts
.endproc

; A jingle comes before an area's tune that is asked for in the same frame.
.proc run_music
    lda area_queue
    beq no_area
    sta area_playing
first:
    store order_place, ORDER_START
    look_symbol $283, first + 1         ; MUSIC_ORDER_START
    lda area_queue
    cmp #TUNE_UNDERGROUND
    jsr clear_the_air
    store area_queue, 0
    lda jingle_queue
    beq continue_area
no_area:
    lda jingle_queue
    bne start_jingle
    lda area_playing
    ora jingle_playing
    jne play_pattern
    rts
.endproc

; Ends the last tune's melody, and its harmony too if the zero flag is set.
.proc clear_the_air
    bne melody
    ldx #HARMONY
    jsr silence_voice
melody:
    ldx #MELODY
    jmp silence_voice
.endproc

; Starts JINGLE_ A.
.proc start_jingle
    sta jingle_playing
    cmp #JINGLE_DEATH
    jsr clear_the_air
    lda area_playing
    sta interrupted
    ldy #0
    sty area_playing
    sty jingle_queue
    lda jingle_playing
    ldx #0
    cmp #JINGLE_HURRY
    bne paced
step:
    ldx #ROW_SIZE
    look_symbol $28E, step + 1          ; MUSIC_HURRY_STEP
paced:
    stx hurry_rows
.endproc
    ; falls through

; Plays the entry of the lowest bit of A, among those from Y on.
.proc open_by_bit
    lsr
    jcs open_pattern
    iny
    bne open_by_bit             ; always
.endproc

.proc end_of_pattern
    lda jingle_playing
    beq area
    cmp #JINGLE_ENDING
    beq start_jingle
    cmp #JINGLE_HURRY
    bne over
    lda interrupted
    sta area_playing
    bne continue_area
over:
    jmp stop_music
area:
    lda area_playing
    and #<~ONCE_ONLY
    beq over
.endproc
    ; falls through

.proc continue_area
    store jingle_playing, 0
    ldy #QUEUE_TUNES
    lda area_playing
    cmp #TUNE_OVERWORLD
    bne open_by_bit
    ldy order_place
    iny
last:
    cpy #ORDER_END
    look_symbol $284, last + 1          ; MUSIC_ORDER_END
    bcc found
again:
    ldy #ORDER_LOOP
    look_symbol $285, again + 1         ; MUSIC_ORDER_LOOP
    iny
found:
    sty order_place
    dey
    jmp open_pattern
.endproc
