; colours.s: shows an area's own colours, wherever the game would take some from its tables.
;
; game/art/pl-palettes.c must come to the same colours.

.include "module.inc"

import_byte stream, OBJECT_STREAM
import_byte is_queued, COLOURS_QUEUED
import_byte card_mode, CARD_MODE
import target, COLOUR_TARGET
import colour_mode, COLOUR_MODE
import backdrops, BACKDROP_COLOURS
import cycle, COLOUR_CYCLE
import cycle_step, CYCLE_STEP
import cycle_end, CYCLE_END
import game_get_style, GAME_GET_STYLE
import game_colour_boss, GAME_COLOUR_BOSS
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK

export get_style, GET_STYLE
export get_backdrop, GET_BACKDROP
export get_glint, GET_GLINT
export queue_glint, QUEUE_GLINT
export colour_boss, COLOUR_BOSS

PALETTES    = $3F00
PACKET_HEAD = 3
queue        = target - PACKET_HEAD
queue_length = queue - 1

; Slots
GOLD    = 12
SPRITES = 16
BOSS    = SPRITES + 1           ; the player has no use for these
ENEMIES = SPRITES + 5
SLOTS   = 32
PALETTE = 4
SHOWN   = PALETTE - 1

BRIGHTNESS = $30
COLOURS    = $40
WHITE      = $30
BLACK      = $0F
UNSAFE     = $0D

IS_OWN   = %10000000
HAS_BOSS = %01000000

.bss
state: .res 1
gold:  .res SHOWN
count: .res 1

.code

; Sends A of the area's colours, from slot Y on, to the slots from X on.
.proc send
    sta count
    lda #is_queued
    beq next
    txa
    ldx queue_length
    sta queue + 1, x
    lda #>PALETTES
    sta queue, x
    lda count
    sta queue + 2, x
    txa
    clc
    adc count
    adc #PACKET_HEAD
    sta queue_length
next:
    lda (stream), y
    sta target, x
    iny
    inx
    dec count
    bne next
    lda #is_queued
    beq done
    lda #0
    sta target, x
done:
    rts
.endproc

; The style's colours are the last that the game loads. An area with its own has the first style.
.proc get_style
    lda #0
    sta state
    ldx #SECTION_COLOURS
    jsr open_section
    bcc own
    jmp game_get_style
own:
    lda #IS_OWN
    sta state
    ldy #GOLD + SHOWN
keep:
    lda (stream), y
    sta gold - GOLD - 1, y
    dey
    cpy #GOLD
    bne keep

    ldx #0
    ldy #0
    lda #SPRITES
    jsr send
    ldx #ENEMIES
    ldy #ENEMIES
    lda #SLOTS - ENEMIES
    jsr send
    jsr close_bank
    lda #0
    rts
.endproc

; In the place of the read of entry Y, which comes with the player's colours. Keeps X.
.proc get_backdrop
    txa
    pha
    lda colour_mode
    cmp #card_mode
    beq usual
    ldx #SECTION_COLOURS
    jsr open_section
    bcc own
usual:
    lda backdrops, y
    tay
    jmp done
own:
    ldy #0
    lda (stream), y
    tay
    jsr close_bank
done:
    pla
    tax
    tya
    rts
.endproc

; In the place of the read of step Y, with the queue's packet at X. Another first colour than the
; game's grows darker and lighter as that does.
.proc get_glint
    lda cycle, y
    bit state
    bmi own
done:
    rts
own:
    ldy #is_queued
    bne placed
    ldx #GOLD
placed:
    pha
    lda gold + 1
    sta target + 2, x
    lda gold + 2
    sta target + 3, x
    pla
    ldy gold
    cpy cycle
    beq done

    and #BRIGHTNESS
    sta count
    lda cycle
    and #BRIGHTNESS
    eor #$FF
    sec
    adc count
    clc
    adc gold
    bmi black
    cmp #UNSAFE
    beq black
    cmp #COLOURS
    bcc done
    lda #WHITE
    rts
black:
    lda #BLACK
    rts
.endproc

; In the place of the end of Nintendo's routine, with X a palette past the packet's start. That comes
; in frames with no time to spare, so an area without its own colours takes the game's 39 cycles.
.proc queue_glint
    ldy cycle_step
    lda cycle, y
    bit state
    bmi own
store:
    sta target + 1 - PALETTE, x
    txa
    adc #PACKET_HEAD            ; the carry is clear
    sta queue_length
    iny
    sty cycle_step
    jmp cycle_end
own:
    ldx queue_length
    jsr get_glint
    .repeat ::PALETTE
        inx
    .endrepeat
    ldy cycle_step
    clc
    bcc store                   ; always
.endproc

; Once is enough, and the queue has no room for many axes.
.proc colour_boss
    bit state
    bmi own
    jmp game_colour_boss
own:
    bvs done
    ldx #SECTION_COLOURS
    jsr open_section
    bcs done
    lda #IS_OWN | HAS_BOSS
    sta state
    ldx #ENEMIES
    ldy #BOSS
    lda #SHOWN
    jsr send
    jmp close_bank
done:
    rts
.endproc
