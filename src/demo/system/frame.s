; frame.s: power-on, and the work of one frame.
;
; Everything happens in the NMI handler, so between frames the CPU is always in `idle`, and the
; editor may change any variable there.

.include "plumb-bob.inc"

.export reset, nmi, irq, idle

NO_FRAME_IRQ     = %01000000
RANDOM_TAPS      = $1D
WARM_UP_LOOPS    = 24           ; of 1,284 cycles; with the clearing of RAM, a frame and a half
SPLIT_WAIT_LOOPS = 60           ; from the sprite 0 hit to the blank lines below the text

.zeropage
busy: .res 1

.code

.proc reset
    sei
    cld
    ldx #$FF
    txs
    store APU_FRAME, NO_FRAME_IRQ
    lda #0
    sta PPU_CONTROL
    sta PPU_MASK
    sta APU_SAMPLES
    tax
clear:
    .repeat 8, page
        sta page * $100, x
    .endrepeat
    inx
    bne clear

    ; The PPU ignores writes for about a frame. Polling it can miss a blank, which would put a
    ; recorded run out of step, so this counts cycles instead.
    ldy #WARM_UP_LOOPS
warm_up:
    dex
    bne warm_up
    dey
    bne warm_up

    store random, 1
    sta screen_off
    jsr show_title
    bit PPU_STATUS
    store PPU_CONTROL, CONTROL_USUAL
.endproc
    ; falls through

.proc idle
    jmp idle
.endproc

; `idle` keeps nothing in registers, and a frame that is interrupted gets its own back untouched.
.proc nmi
    bit busy
    bmi late
    dec busy
    jsr update_picture
    jsr update_sound
    jsr split_screen
    jsr read_pad
    jsr stir_random
    inc frame_count
    jsr run_task
    inc busy
    rti
late:
    inc missed_frames
    pha
    txa
    pha
    jsr hold_status_bar
    pla
    tax
    pla
.endproc
    ; falls through

.proc irq
    rti
.endproc

.assert nmi >= $A000, lderror, "a late NMI may come while an expanded ROM has another bank at $8000"

; The vertical blank has room for a column or the palettes, and then part of the queue.
.proc update_picture
    store PPU_MASK, 0
    sta OAM_ADDRESS
    bit PPU_STATUS
    store OAM_DMA, >oam
    jsr send_column
    bcs queue
    jsr send_palettes
queue:
    jsr send_queue

    jsr scroll_to_origin
    lda screen_off
    bne done
    store PPU_MASK, MASK_PICTURE
done:
    rts
.endproc

.proc scroll_to_origin
    store PPU_CONTROL, CONTROL_USUAL
    store PPU_SCROLL, 0
    sta PPU_SCROLL
done:
    rts
.endproc

; In a frame that is missed, the picture stays as it was. Keeps Y.
.proc hold_status_bar
    lda screen_off
    bne scroll_to_origin::done
    jsr scroll_to_origin
.endproc
    ; falls through

; Waits until the status bar has been drawn, and scrolls what is below it.
.proc split_screen
    lda screen_off
    bne done
    lda split_on
    beq done
last_hit:
    bit PPU_STATUS
    bvs last_hit
this_hit:
    bit PPU_STATUS
    bvc this_hit
    ldx #SPLIT_WAIT_LOOPS
wait:
    nop
    dex
    bne wait

    lda screen_page
    and #1
    ora #CONTROL_USUAL
    sta PPU_CONTROL
    lda screen_x
    sta PPU_SCROLL
    stx PPU_SCROLL
done:
    rts
.endproc

.proc read_pad
    ldy pad_held
    store PAD_1, 1
    sta pad_held                ; this bit reaches the carry after eight buttons
    store PAD_1, 0
next:
    lda PAD_1
    lsr
    rol pad_held
    bcc next
    tya
    eor #$FF
    and pad_held
    sta pad_pressed
    rts
.endproc

.proc stir_random
    lda random
    asl
    bcc done
    eor #RANDOM_TAPS
done:
    sta random
    rts
.endproc
