; bodies.s: the life of a body: spawning, a turn each frame, and removal.
;
; A body's behaviour is the address of a routine, called with the body in X once a frame. It may
; change X. The hero is a body too, but has his turn in hero/states.s.

.include "plumb-bob.inc"

.export aim_at_column, aim_at_body, aim_at_screen, spawn, spawn_enemy, spawn_among, spawn_effect
.export set_shape, remove_body, remove_enemies, remove_bodies, run_bodies, stay

; A body is removed this far left of the screen, or this far right of its left edge.
LEFT_LIMIT  = 96
RIGHT_LIMIT = 416

.zeropage
kind: .res 2

.code

; Aims the next spawn at the top of row A, in the column being built.
.proc aim_at_column
    shift_left 4
    add #GRID_TOP
    sta spawn_y
    store spawn_y_high, ON_SCREEN
    lda build_page
    sta spawn_page
    lda build_x
    shift_left 4
    sta spawn_x
    rts
.endproc

; Aims the next spawn at x = A and y = Y of the screen. Keeps X.
.proc aim_at_screen
    add screen_x
    sta spawn_x
    lda screen_page
    adc #0
    sta spawn_page
    sty spawn_y
    store spawn_y_high, ON_SCREEN
    rts
.endproc

; Aims the next spawn at body X.
.proc aim_at_body
    lda body_page, x
    sta spawn_page
    lda body_x, x
    sta spawn_x
    lda body_y_high, x
    sta spawn_y_high
    lda body_y, x
    sta spawn_y
    rts
.endproc

.proc spawn_effect
    ldx #FIRST_EFFECT
    ldy #BODIES - FIRST_EFFECT
    bne spawn_among             ; always
.endproc

.proc spawn_enemy
    ldx #0
    ldy #ENEMY_SLOTS
.endproc
    ; falls through

; Spawns id A in a free one of the Y bodies from X on. Sets the carry if none is free.
.proc spawn_among
    sta scratch
next:
    lda body_active, x
    beq found
    inx
    dey
    bne next
    sec
    rts
found:
    lda scratch
.endproc
    ; falls through

; Makes body X a new one of id A, where the spawn_ variables say. Clears the carry.
.proc spawn
    sta body_id, x
    jsr find_kind
    jsr reset_body
    ldy #Kind::behaviour
    lda (kind), y
    sta body_behaviour_low, x
    iny
    lda (kind), y
    sta body_behaviour_high, x
    ldy #Kind::look
    lda (kind), y
    sta body_pose, x
    ldy #Kind::tint
    lda (kind), y
    sta body_tint, x
    ldy #Kind::traits
    lda (kind), y
    sta body_traits, x
    ldy #Kind::shape
    lda (kind), y
    jsr set_shape
    jsr start
    clc
    rts
start:
    ldy #Kind::start
    lda (kind), y
    sta vector
    iny
    lda (kind), y
    sta vector + 1
    jmp (vector)
.endproc

.proc find_kind
    .assert .sizeof(Kind) = 8, error
    ldy #0
    sty kind + 1
    .repeat 3
        asl
        rol kind + 1
    .endrepeat
    add #<kinds
    sta kind
    lda kind + 1
    adc #>kinds
    sta kind + 1
    rts
.endproc

.proc reset_body
    store {body_active, x}, 1
    lda spawn_page
    sta body_page, x
    lda spawn_x
    sta body_x, x
    lda spawn_y_high
    sta body_y_high, x
    lda spawn_y
    sta body_y, x
    lda #0
    sta body_x_fraction, x
    sta body_y_fraction, x
    sta body_speed_x, x
    sta body_speed_y, x
    sta body_facing, x
    sta body_timer, x
    sta body_memory, x
    rts
.endproc

; Gives body X the row of `shapes` at offset A.
.proc set_shape
    tay
    lda shapes, y
    sta body_reach, x
    lda shapes + 1, y
    sta body_top, x
    lda shapes + 2, y
    sta body_sole, x
    rts
.endproc

.proc remove_bodies
    ldx #BODIES - 1
    bne remove_downwards        ; always
.endproc

.proc remove_enemies
    ldx #ENEMY_SLOTS - 1
.endproc
    ; falls through

.proc remove_downwards
    jsr remove_body
    dex
    bpl remove_downwards
    rts
.endproc

; Only active bodies have traits, so whoever looks for a trait need not ask.
.proc remove_body
    store {body_active, x}, 0
    sta body_traits, x
.endproc
    ; falls through

; The start or the behaviour of a body that needs none.
.proc stay
    rts
.endproc

.proc run_bodies
    ldx #BODIES - 1
next:
    lda body_active, x
    bne turn
    sta body_traits, x          ; the editor removes a body by its body_active alone
    beq skip                    ; always
turn:
    stx current
    inc body_timer, x
    jsr behave
    ldx current
    jsr remove_if_gone
skip:
    dex
    bpl next
    rts
behave:
    lda body_behaviour_low, x
    sta vector
    lda body_behaviour_high, x
    sta vector + 1
    jmp (vector)
.endproc

.proc remove_if_gone
    lda body_y_high, x
    cmp #ON_SCREEN + 1
    beq remove_body
    lda body_x, x
    subtract screen_x
    tay
    lda body_page, x
    sbc screen_page
    beq done
    cmp #>RIGHT_LIMIT
    beq right
    cmp #>-LEFT_LIMIT
    bne remove_body
    cpy #<-LEFT_LIMIT
    bcc remove_body
done:
    rts
right:
    cpy #<RIGHT_LIMIT
    bcs remove_body
    rts
.endproc
