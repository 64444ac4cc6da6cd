; walkers.s: creatures that walk, the shells that snails leave, and the ways in which creatures end.

.include "plumb-bob.inc"

.export start_walker, start_spiky, walk, patrol, hop, roam
.export stomp, kick, knock_out, topple, tumble

SPIKY_SPEED   = 8
QUEST_SPEED   = 12
HOP_SPEED     = -60
KNOCK_SPEED   = -48
FLAT_FRAMES   = 30
KICK_GRACE    = 12              ; frames before a shell that was stopped or kicked can be touched
SHELL_FRAME   = 2               ; from a snail's first frame

.assert FRAME_SHELL = FRAME_ARMOURED_1 + SHELL_FRAME, error
.assert FRAME_PLATED_SHELL = FRAME_PLATED_1 + SHELL_FRAME, error

.code

.proc start_walker
    lda walker_speed
    ldy second_quest
    beq chosen
    lda #<-QUEST_SPEED
chosen:
    jmp head
.endproc

.proc start_spiky
    lda #SPIKY_SPEED
    jmp head_for_hero
.endproc

; Moves along the ground and turns at walls. Sets the carry while on the ground.
.proc roam
    jsr move_x
    jsr wall_ahead
    bpl moved
    jsr turn_round
moved:
    jsr fall
    jmp land
.endproc

.proc hop
    jsr roam
    bcc done
    store {body_speed_y, x}, HOP_SPEED
done:
    rts
.endproc

; Walks, but turns at edges too.
.proc patrol
    lda body_speed_y, x
    bne walk
    ldy #CELL / 2 + 2
    lda body_speed_x, x
    bpl ahead
    ldy #CELL / 2 - 2
ahead:
    tya
    ldy #ENEMY_SOLE
    jsr probe
    bmi walk
    jsr turn_round
.endproc
    ; falls through

.proc walk
    jsr roam
    bcc jostle
    lda probe_tile
    cmp #BUMPED
    jeq knock_out
.endproc
    ; falls through

; Parts body X from walkers in lower slots, so each pair is looked at once.
.proc jostle
    lda body_traits, x
    and #JOSTLING
    beq done
    txa
    tay
next:
    dey
    bmi done
    lda body_traits, y
    and #JOSTLING
    beq next
    jsr overlap
    bcc next

    lda body_x, x
    subtract {body_x, y}
    sta scratch                 ; negative if X is the left one
    eor body_speed_x, x
    bpl other
    jsr turn_round
other:
    tya
    tax
    lda scratch
    eor body_speed_x, x
    jpl turn_round
done:
    rts
.endproc

; What the hero's feet do to body X.
.proc stomp
    sound EFFECT_STOMP
    award 100
    lda body_traits, x
    and #SHELLED
    bne withdraw
    lda body_pose, x
    cmp #FRAME_WALKER_1
    beq flatten
    cmp #FRAME_FLYER_1
    bne drop
    ; A wing nut without its wings is a plain nut.
    jsr aim_at_body
    lda #ID_WALKER
    jmp spawn
.endproc

.proc flatten
    store {body_pose, x}, FRAME_WALKER_FLAT
    store {body_traits, x}, 0
    sta body_timer, x
    become fade
    rts
fade:
    lda body_timer, x
    cmp #FLAT_FRAMES
    jcs remove_body
    rts
.endproc

; Makes a snail, or a sliding shell, a shell at rest.
.proc withdraw
    lda body_traits, x
    and #ANIMATED
    beq shell
    lda body_pose, x
    add #SHELL_FRAME
    sta body_pose, x
shell:
    lda body_traits, x
    and #SHELLED | MORTAL | BURNABLE
    sta body_traits, x
    store {body_speed_x, x}, 0
    store {body_memory, x}, KICK_GRACE
    become rest
    rts
rest:
    run_down {body_memory, x}
    jmp walk
.endproc

.proc knock_out
    lda creature_points
    ldy body_id, x
    cpy #ID_WALKER
    bne topple
    lda walker_points
.endproc
    ; falls through

; Knocks body X out, for A hundred points.
.proc topple
    jsr add_hundreds
    sound EFFECT_KICK
    store {body_speed_y, x}, KNOCK_SPEED
.endproc
    ; falls through

.proc drop
    store {body_traits, x}, 0
    lda body_tint, x
    and #SPRITE_PALETTE
    ora #SPRITE_UPSIDE_DOWN
    sta body_tint, x
    become tumble
    rts
.endproc

.proc tumble
    jsr move_x
    jmp fall
.endproc

; Sends shell X sliding away from the hero.
.proc kick
    sound EFFECT_KICK
    lda shell_speed
    negate
    jsr head_for_hero
    lda body_traits, x
    ora #HARMFUL | STOMPABLE
    sta body_traits, x
    store {body_memory, x}, KICK_GRACE
    become slide
    rts
.endproc

.proc slide
    run_down {body_memory, x}
    jsr roam
    ldx #ENEMY_SLOTS - 1
next:
    cpx current
    beq skip
    lda body_traits, x
    and #MORTAL
    beq skip
    ldy current
    jsr overlap
    bcc skip
    jsr knock_out
skip:
    dex
    bpl next
    rts
.endproc
