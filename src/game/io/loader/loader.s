; loader.s: what an expanded ROM gains: it starts an MMC3, and copies each area's streams from their
; bank to the cartridge's RAM, where the game reads them as it would from ROM.
;
; This is assembled at address 0. pl-expand.c finds it a place, and fills in each
; hole from the list that follows the code. docs/expansion.md has the whole layout.

; What a hole stands for, in the order of LoaderParameter
.enum
    ORIGIN
    OLD_RESET
    MIRRORING
    AREA_POINTER
    AREA_BANKS
    OBJECT_HIGH
    OBJECT_STREAM
    ENEMY_STREAM
.endenum

BANK_SELECT    = $8000
BANK_DATA      = $8001
MIRROR_CONTROL = $A000
RAM_CONTROL    = $A001
IRQ_DISABLE    = $E000

SELECT_WINDOW = 6               ; the bank at $8000; any write here also fixes the one at $C000
SELECT_SECOND = 7               ; the bank at $A000
RAM_ENABLED   = $80
POINTER_BITS  = $7F

OBJECT_COPY = $7800
ENEMY_COPY  = $7A00
HEADER_SIZE = 2

; Makes a hole of the last `size` bytes. What they hold is added to the parameter.
.macro hole parameter, size
    .local start
start = * - size
    .pushseg
    .segment "HOLES"
    .byte parameter, size
    .word start
    .popseg
.endmacro

.segment "DIRECTORY"
    .word gate, gate_end, load_streams, code_end

.code

; Of all the program only the last 8 KiB are sure to be there at power-on, so this part goes there.
gate:
    sei
    lda #SELECT_SECOND
    sta BANK_SELECT
    lda #1
    sta BANK_DATA
    jmp start_board
    hole ORIGIN, 2
gate_end:

start_board:
    ldx #SELECT_WINDOW
next_bank:
    stx BANK_SELECT
    lda a:first_banks, x
    hole ORIGIN, 2
    sta BANK_DATA
    dex
    bpl next_bank

    lda #0
    hole MIRRORING, 1
    sta MIRROR_CONTROL
    sta IRQ_DISABLE
    lda #RAM_ENABLED
    sta RAM_CONTROL
    jmp 0
    hole OLD_RESET, 2

; The tiles in their order, and the start of the game.
first_banks:
    .byte 0, 2, 4, 5, 6, 7, 0

; Called in the place of the game's read of the object stream's high byte, with the entry in Y and
; the other three bytes of both addresses stored. Returns that byte, of the copy. Keeps X.
load_streams:
    lda a:0, y
    hole OBJECT_HIGH, 2
    sta z:1
    hole OBJECT_STREAM, 1

    lda a:0
    hole AREA_POINTER, 2
    and #POINTER_BITS
    tay
    lda a:0, y
    hole AREA_BANKS, 2
    ldy #SELECT_WINDOW
    sty BANK_SELECT
    sta BANK_DATA

    ; All that the game's 8-bit cursors can reach, so that a stream with no end reads the same.
    ldy #0
next_byte:
    lda (0), y
    hole OBJECT_STREAM, 1
    sta OBJECT_COPY, y
    lda (0), y
    hole ENEMY_STREAM, 1
    sta ENEMY_COPY, y
    iny
    bne next_byte
    inc z:1
    hole OBJECT_STREAM, 1
last_record:
    lda (0), y
    hole OBJECT_STREAM, 1
    sta OBJECT_COPY + $100, y
    iny
    cpy #HEADER_SIZE
    bne last_record

    lda #0
    sta BANK_DATA
    .assert <OBJECT_COPY = 0 && <ENEMY_COPY = 0, error
    sta z:0
    hole OBJECT_STREAM, 1
    sta z:0
    hole ENEMY_STREAM, 1
    lda #>ENEMY_COPY
    sta z:1
    hole ENEMY_STREAM, 1
    lda #>OBJECT_COPY
    rts
code_end:
