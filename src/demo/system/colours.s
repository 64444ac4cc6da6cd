; colours.s: the palettes. They are changed in a copy, which is sent whole in a vertical blank.

.include "plumb-bob.inc"

.export load_area_colours, load_card_colours, load_hero_colours, load_boss_colours
.export choose_player, cycle_colours, black_out, send_palettes

; See src/game/layout/pl-colour-symbols.h.
SYMBOL_SECOND_COLOURS = $100
SYMBOL_FIERY_COLOURS  = $101
SYMBOL_CYCLE_STEPS    = $103
SYMBOL_CARD_PACKET    = $104
SYMBOL_CARD_BACKDROP  = $105
SYMBOL_CHOSEN_PLAYER  = $236    ; in pl-rule-symbols.h

PACKET_CARD     = 3             ; the underground's
PACKET_BOSS     = 8
PACKET_MUSHROOM = 11
PACKET_DATA     = 3             ; after the address and the count

GOLD_COLOURS   = 4 * GOLD_PALETTE
SPRITE_COLOURS = 16
SECOND_COLOURS = 4              ; in player_colours
FIERY_COLOURS  = 8
CARD_BACKDROP  = 2              ; in backdrop_colours: the underground's
CYCLE_LENGTH   = 6
CYCLE_FRAMES   = 8

.zeropage
packet: .res 2

.bss
palettes: .res PALETTE_BYTES
changed:  .res 1
is_second_player: .res 1
look_symbol SYMBOL_CHOSEN_PLAYER, is_second_player

.segment "AREA"
cycle_step: .res 1

.code

.proc load_area_colours
    ldx area_type
    ldy type_packets, x
    jsr apply_packet
    ldx colour_mode
    beq style
    ldy mode_packets - FIRST_COLOUR_MODE, x
    jsr apply_packet
style:
    lda area_style
    cmp #STYLE_MUSHROOMS
    bne rest
    ldy #PACKET_MUSHROOM
    jsr apply_packet
rest:
    jsr load_gold_colours
.endproc
    ; falls through

; Loads the hero's colours, and the backdrop with them. Keeps X.
.proc load_hero_colours
    ldy is_second_player
    beq power
    look_symbol SYMBOL_SECOND_COLOURS, second + 1
second:
    ldy #SECOND_COLOURS
power:
    lda player_power
    cmp #POWER_FIRE
    bne copy
    look_symbol SYMBOL_FIERY_COLOURS, fiery + 1
fiery:
    ldy #FIERY_COLOURS
copy:
    .repeat 3, i
        lda player_colours + 1 + i, y
        sta palettes + SPRITE_COLOURS + 1 + i
    .endrepeat
    ldy colour_mode
    bne backdrop
    ldy area_type
backdrop:
    lda backdrop_colours, y
    jmp set_backdrop
.endproc

; On the title screen, Select changes between the two players, who differ in their colours.
.proc choose_player
    lda attract_step
    bne done
    lda pad_pressed
    and #BUTTON_SELECT
    beq done
    eor is_second_player
    sta is_second_player
    jmp load_hero_colours
done:
    rts
.endproc

.proc load_card_colours
    look_symbol SYMBOL_CARD_PACKET, palette + 1
    look_symbol SYMBOL_CARD_BACKDROP, backdrop + 1
palette:
    ldy #PACKET_CARD
    jsr apply_packet
    jsr load_hero_colours
backdrop:
    ldy #CARD_BACKDROP
    lda backdrop_colours, y
    jmp set_backdrop
.endproc

.proc black_out
    lda #BLACK
.endproc
    ; falls through

; The PPU keeps one colour for both of these entries.
.proc set_backdrop
    sta palettes
    sta palettes + SPRITE_COLOURS
    store changed, 1
    rts
.endproc

.proc load_boss_colours
    ldy #PACKET_BOSS
    jsr apply_packet
    lda palettes
    jmp set_backdrop
.endproc

; Copies packet Y into the palettes.
.proc apply_packet
    lda packets_low, y
    sta packet
    lda packets_high, y
    sta packet + 1
    ldy #0
    lda (packet), y
    beq done
    iny
    lda (packet), y
    tax
    iny
    lda (packet), y
    sta scratch
    ldy #PACKET_DATA
next:
    txa
    and #PALETTE_BYTES - 1
    tax
    lda (packet), y
    sta palettes, x
    inx
    iny
    dec scratch
    bne next
done:
    rts
.endproc

; Makes coins and item blocks glint.
.proc cycle_colours
    lda frame_count
    and #CYCLE_FRAMES - 1
    beq step
    rts
step:
    inc cycle_step
    lda cycle_step
    look_symbol SYMBOL_CYCLE_STEPS, last + 1
last:
    cmp #CYCLE_LENGTH
    bcc load_gold_colours
    store cycle_step, 0
.endproc
    ; falls through

.proc load_gold_colours
    lda area_type
    shift_left 2
    tay
    .repeat 2, i
        lda cycle_palettes + 2 + i, y
        sta palettes + GOLD_COLOURS + 2 + i
    .endrepeat
    ldy cycle_step
    lda colour_cycle, y
    sta palettes + GOLD_COLOURS + 1
    store changed, 1
    rts
.endproc

.proc send_palettes
    lsr changed
    bcs send
    rts
send:
    store PPU_CONTROL, CONTROL_USUAL
    store PPU_ADDRESS, >PALETTES
    store PPU_ADDRESS, PALETTES
    .repeat ::PALETTE_BYTES, i
        lda palettes + i
        sta PPU_DATA
    .endrepeat
    rts
.endproc
