; bumps.s: what the hero does to cells: taking coins, and hitting blocks from below.

.include "plumb-bob.inc"

.export take_coin, hit_block, start_bump, bump, wear_out_purse

BUMP_SPEED    = -28
BUMP_FRAMES   = 2 * -BUMP_SPEED / BODY_GRAVITY - 1
DEBRIS_PIECES = BODIES - FIRST_EFFECT

.segment "AREA"
bump_page:  .res 1              ; the cell that is blank while body BUMP stands in for it
bump_cell:  .res 1
bump_tile:  .res 1              ; what it becomes afterwards
purse_page: .res 1              ; the brick with many coins that was last hit
purse_cell: .res 1
purse:      .res 1              ; the SHORT_TICKs for which it still gives them

.zeropage
hit_tile: .res 1

.rodata
; In the order of item_block_metatiles
contents:
    .addr give_power, give_coin, give_coin, give_life
    .repeat 2
        .addr give_power, give_vine, give_star, give_coins, give_life
    .endrepeat

debris_speeds_x: .lobytes -16, 16, -16, 16
debris_speeds_y: .lobytes -84, -84, -56, -56

.code

; Takes the coin in the cell last probed. Keeps X.
.proc take_coin
    lda #AIR
    ldy area_type
    bne chosen
    lda #WATER
chosen:
    jsr set_cell
    jmp add_coin
.endproc

; Hits the cell last probed, whose class is A.
.proc hit_block
    pha
    sound EFFECT_BUMP
    lda probe_tile
    sta hit_tile
    pla
    cmp #CLASS_SOLID
    beq done
    pha
    jsr finish_bump
    jsr shake_coin_above
    jsr aim_at_cell
    pla
    cmp #CLASS_BRICK
    bne open_block
    lda player_small
    jeq break_brick
    lda hit_tile
    jmp bump_into
done:
    rts
.endproc

.proc open_block
    ldy #ITEM_BLOCK_KINDS - 1
next:
    lda item_block_metatiles, y
    cmp hit_tile
    beq found
    dey
    bne next
found:
    tya
    dispatch contents
.endproc

.proc give_power
    lda #ID_GROW
    ldy player_small
    bne give
    lda #ID_FIRE
    bne give                    ; always
.endproc

.proc give_vine
    lda #ID_VINE
    bne give                    ; always
.endproc

.proc give_star
    lda #ID_STAR
    bne give                    ; always
.endproc

.proc give_life
    lda #ID_LIFE
.endproc
    ; falls through

.proc give
    ldx #ITEM
    jsr spawn
    lda #USED_BLOCK
    jmp bump_into
.endproc

.proc give_coins
    lda probe_cell
    cmp purse_cell
    bne another
    lda probe_page
    cmp purse_page
    beq same
another:
    lda probe_cell
    sta purse_cell
    lda probe_page
    sta purse_page
    lda purse_time
    sta purse
same:
    lda purse
    beq give_coin
    jsr pop_coin
    lda hit_tile
    jmp bump_into
.endproc

.proc wear_out_purse
    lda frame_count
    and #SHORT_TICK - 1
    bne done
    run_down purse
done:
    rts
.endproc

.proc give_coin
    jsr pop_coin
    lda #USED_BLOCK
.endproc
    ; falls through

; Jolts the cell, which then becomes metatile A.
.proc bump_into
    sta bump_tile
    lda probe_page
    sta bump_page
    lda probe_cell
    sta bump_cell
    lda #BUMPED
    jsr set_cell
    ldx #BUMP
    lda #ID_BUMP
    jmp spawn
.endproc

.proc pop_coin
    lda #ID_COIN
    jsr spawn_effect
    jmp add_coin
.endproc

; The cell stays solid while it is jolted, and so still upsets whatever stands on it.
.proc break_brick
    lda #AIR
    jsr bump_into
    sound EFFECT_BREAK
    lda brick_points
    jsr add_hundreds
    ldx #FIRST_EFFECT
next:
    lda #ID_DEBRIS
    jsr spawn
    lda debris_speeds_x - FIRST_EFFECT, x
    sta body_speed_x, x
    lda debris_speeds_y - FIRST_EFFECT, x
    sta body_speed_y, x
    inx
    cpx #FIRST_EFFECT + DEBRIS_PIECES
    bne next
    rts
.endproc

.proc aim_at_cell
    lda probe_page
    sta spawn_page
    lda probe_cell
    shift_left 4
    sta spawn_x
    lda probe_cell
    and #%11110000
    add #GRID_TOP
    sta spawn_y
    store spawn_y_high, ON_SCREEN
    rts
.endproc

.proc shake_coin_above
    lda probe_cell
    pha
    subtract #PAGE_COLUMNS
    bcc done
    sta probe_cell
    tay
    lda probe_page
    lsr
    lda even_grid, y
    bcc found
    lda odd_grid, y
found:
    ora #WATER_COIN - COIN
    cmp #WATER_COIN
    bne done
    jsr take_coin
    jsr aim_at_cell
    lda #ID_COIN
    jsr spawn_effect
done:
    pla
    sta probe_cell
    rts
.endproc

.proc start_bump
    store {body_speed_y, x}, BUMP_SPEED
    ldy #LOOK_NONE
    lda bump_tile
    beq chosen
    cmp #USED_BLOCK
    beq done
    ldy #FRAME_BUMPED_DULL_BRICK
    cmp #DULL_BRICK
    beq chosen
    cmp #FIRST_ITEM_BRICK + DULL_ITEM_BRICKS
    bcs chosen
    ldy #FRAME_BUMPED_BRICK
chosen:
    tya
    sta body_pose, x
done:
    rts
.endproc

.proc bump
    jsr fall
    lda #BUMP_FRAMES - 1
    ldy bump_tile
    bne chosen
    lda #1                      ; a broken brick lasts only until walkers have had their turn
chosen:
    cmp body_timer, x
    bcc finish_bump
    rts
.endproc

; Puts the jolted cell back, if there is one. Keeps the cell last probed.
.proc finish_bump
    ldx #BUMP
    lda body_active, x
    beq done
    jsr remove_body
    lda probe_page
    pha
    lda probe_cell
    pha
    lda bump_page
    sta probe_page
    lda bump_cell
    sta probe_cell
    lda bump_tile
    jsr set_cell
    pla
    sta probe_cell
    pla
    sta probe_page
done:
    rts
.endproc
