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

.rodata

; For the editor: the first and the last line on which sprite 0 may first meet the coin.
split_lines: .byte 20, 23

; For the editor: the frames of each animation of src/game/art/pl-animations.c, in its order.
.macro animation first, count, palette
    .byte first, count
    .ifblank palette
        .byte 0
    .else
        .byte palette
    .endif
.endmacro

.macro lacking count
    .res 3 * count, 0
.endmacro

COOL_PALETTE = 1
HOT_PALETTE  = 2

animations:
    animation FRAME_SMALL_STAND, 1
    animation FRAME_SMALL_RUN_1, 3
    animation FRAME_SMALL_SKID, 1
    animation FRAME_SMALL_JUMP, 1
    animation FRAME_SMALL_SWIM_1, 2
    animation FRAME_SMALL_CLIMB_1, 2
    animation FRAME_SMALL_DIE, 1
    lacking 1                   ; growing
    animation FRAME_BIG_STAND, 1
    animation FRAME_BIG_RUN_1, 3
    animation FRAME_BIG_SKID, 1
    animation FRAME_BIG_JUMP, 1
    animation FRAME_BIG_SWIM_1, 2
    animation FRAME_BIG_CLIMB_1, 2
    animation FRAME_BIG_CROUCH, 1
    lacking 1                   ; throwing

    animation FRAME_WALKER_1, 2
    animation FRAME_WALKER_FLAT, 1
    animation FRAME_ARMOURED_1, 2, COOL_PALETTE
    animation FRAME_ARMOURED_1, 2, HOT_PALETTE
    animation FRAME_FLYER_1, 2, COOL_PALETTE
    animation FRAME_FLYER_1, 2, HOT_PALETTE
    animation FRAME_SHELL, 1
    lacking 1                   ; upside down
    animation FRAME_PLATED_1, 2
    animation FRAME_PLATED_SHELL, 1
    lacking 1                   ; upside down
    animation FRAME_THROWER_1, 2
    lacking 1                   ; throwing
    animation FRAME_MISSILE, 1
    animation FRAME_SQUID_1, 2
    animation FRAME_FISH_1, 2, COOL_PALETTE
    animation FRAME_FISH_1, 2, HOT_PALETTE
    animation FRAME_SHOT, 1
    animation FRAME_JUMPER, 1
    animation FRAME_DWELLER_1, 2
    lacking 1                   ; upside down
    animation FRAME_RIDER, 1
    animation FRAME_SPIKY_1, 2
    lacking 1                   ; its egg
    animation FRAME_BOSS_1, 2
    animation FRAME_FLAME, 1
    animation FRAME_FRIEND, 1
    lacking 3                   ; others who are saved

    animation FRAME_ITEM_GROW, 1
    animation FRAME_ITEM_FIRE, 1
    animation FRAME_ITEM_STAR, 1
    animation FRAME_ITEM_LIFE, 1
    lacking 1                   ; poison
    animation FRAME_COIN_1, 2
    animation FRAME_FIREBALL, 1
    animation FRAME_PUFF, 1
    animation FRAME_BUBBLE, 1
    lacking 3                   ; scores

    animation FRAME_BUMPED_BRICK, 1
    animation FRAME_BUMPED_DULL_BRICK, 1
    animation FRAME_BUMPED_BLOCK, 1
    animation FRAME_DEBRIS, 1
    animation FRAME_FLAG, 1
    lacking 1                   ; a castle's flag
    animation FRAME_VINE_TOP, 2
    animation FRAME_SPRING_1, 3
    animation FRAME_LIFT, 1
    lacking 1                   ; a small lift
    animation FRAME_CLOUD_LIFT, 1
ANIMATIONS_SIZE = * - animations

look_symbol $140, frames_low, FRAME_COUNT       ; WHOLE_FRAMES_LOW
look_symbol $141, frames_high                   ; WHOLE_FRAMES_HIGH
look_symbol $142, animations, ANIMATIONS_SIZE   ; WHOLE_ANIMATIONS
look_symbol $143, nmi                           ; SPLIT_WAIT
look_symbol $144, split_lines                   ; SPLIT_LINES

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
