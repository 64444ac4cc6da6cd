; sprites.s: turning frames into hardware sprites, clipped to the screen.
;
; Offsets from a body's feet are signed. Adding BIAS to each, and taking it from the origin, makes
; them unsigned; complementing one instead mirrors it, so one loop draws every way round.

.include "plumb-bob.inc"

.export begin_sprites, end_sprites, set_origin, draw_tile, draw_frame

BIAS           = $80
MIRROR         = $7F            ; offset ^ MIRROR = MIRROR - offset
MIRROR_AXIS_X  = 8              ; a sprite at x goes to this less x
MIRROR_AXIS_Y  = -24
BELOW_SCREEN   = $F8
FIRST_FREE     = .sizeof(Sprite) ; sprite 0 times the split

.zeropage
next_sprite: .res 1             ; 0 when all are used
origin_x:    .res 2
origin_y:    .res 2
frame:       .res 2
frame_end:   .res 1
x_mask:      .res 1
y_mask:      .res 1
kept_bits:   .res 1             ; of a sprite's own attributes
flipped_bits: .res 1

.code

.macro add_to_word word, value
    lda word
    add #<(value)
    sta word
    lda word + 1
    adc #>(value)
    sta word + 1
.endmacro

; Writes origin + A to a field of sprite X, or goes to `outside` if that is off the screen.
.macro place field, origin, outside
    add origin
    sta oam + field, x
    lda origin + 1
    adc #0
    bne outside
.endmacro

.proc begin_sprites
    store next_sprite, FIRST_FREE
    rts
.endproc

; Hides the sprites that were not used.
.proc end_sprites
    ldx next_sprite
    beq done
    lda #BELOW_SCREEN
next:
    sta oam + Sprite::top, x
    .repeat .sizeof(Sprite)
        inx
    .endrepeat
    bne next
done:
    rts
.endproc

; Takes the left edge and the feet of body X as the origin.
.proc set_origin
    lda body_x, x
    subtract screen_x
    sta origin_x
    lda body_page, x
    sbc screen_page
    sta origin_x + 1
    add_to_word origin_x, -BIAS

    lda body_y, x
    add {body_sole, x}
    sta origin_y
    lda body_y_high, x
    adc #0
    sta origin_y + 1
    ; The PPU draws a sprite one line below its y.
    add_to_word origin_y, -BIAS - ON_SCREEN * 256 - 1
    rts
.endproc

; Draws the one sprite that the tile_ variables describe. Changes X and keeps Y.
.proc draw_tile
    ldx next_sprite
    beq done
    lda tile_x
    eor #BIAS
    place Sprite::left, origin_x, done
    lda tile_y
    eor #BIAS
    place Sprite::top, origin_y, done
    lda tile_number
    sta oam + Sprite::tile, x
    lda tile_attributes
    sta oam + Sprite::attributes, x
    txa
    add #.sizeof(Sprite)
    sta next_sprite
done:
    rts
.endproc

; Draws frame A for body X, with the body's facing and tint.
.proc draw_frame
    tay
    lda frames_low, y
    sta frame
    lda frames_high, y
    sta frame + 1
    jsr set_origin
    jsr orient
    txa
    pha
    jsr draw_sprites
    pla
    tax
    rts
.endproc

; Prepares the origin and the masks for the facing and tint of body X.
.proc orient
    ldy #$FF
    lda body_tint, x
    and #SPRITE_PALETTE
    beq palette_chosen
    ldy #<~SPRITE_PALETTE
palette_chosen:
    sty kept_bits
    store x_mask, BIAS
    sta y_mask
    lda body_tint, x
    ora body_facing, x
    sta flipped_bits

    bit flipped_bits
    bvc vertical
    store x_mask, MIRROR
    add_to_word origin_x, BIAS - MIRROR + MIRROR_AXIS_X
vertical:
    bit flipped_bits
    bpl done
    store y_mask, MIRROR
    add_to_word origin_y, BIAS - MIRROR + MIRROR_AXIS_Y
done:
    rts
.endproc

; A frame is a count, then x, y, tile and attributes for each sprite.
.proc draw_sprites
    ldy #0
    lda (frame), y
    shift_left 2
    sta frame_end
    ldx next_sprite
    beq done
next:
    cpy frame_end
    bcs done
    iny
    lda (frame), y
    iny
    eor x_mask
    place Sprite::left, origin_x, skip
    lda (frame), y
    eor y_mask
    place Sprite::top, origin_y, skip
    iny
    lda (frame), y
    sta oam + Sprite::tile, x
    iny
    lda (frame), y
    and kept_bits
    eor flipped_bits
    sta oam + Sprite::attributes, x
    .repeat .sizeof(Sprite)
        inx
    .endrepeat
    bne next
done:
    stx next_sprite
    rts
skip:
    iny
    iny
    bne next                    ; always
.endproc
