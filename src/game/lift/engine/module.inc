; module.inc: what makes a module: code that pl-module.c can put anywhere in any game.
;
; A module is linked twice, with PROBE 0 and 1. Each address that is not known yet has a number, and
; grows by that in both its bytes. So the difference of the two files shows every byte to fill in.
; No instruction may take half of such an address: put it in a table with .addr, and read that.

.include "symbols.inc"

.import PROBE

ADDRESS_BASE = $1000            ; as in module.cfg; it keeps an address from looking short
next_number .set 3              ; 1 and 2 are the module's code and its variables

.macro list_import symbol
    .pushseg
    .segment "IMPORTS"
    .word .ident(.concat("PL_SYMBOL_", .string(symbol)))
    .popseg
    next_number .set next_number + 1
.endmacro

; `name` is the address of PL_SYMBOL_`symbol`.
.macro import name, symbol
    name = ADDRESS_BASE + next_number * $101 * PROBE
    list_import symbol
.endmacro

; The same for one in the zero page, and for a plain number below 256.
.macro import_byte name, symbol
    name = <(next_number * PROBE)
    list_import symbol
.endmacro

; Defines PL_SYMBOL_`symbol` as `name`.
.macro export name, symbol, size
    .pushseg
    .segment "EXPORTS"
    .word .ident(.concat("PL_SYMBOL_", .string(symbol))), name
    .ifblank size
        .word 0
    .else
        .word size
    .endif
    .popseg
.endmacro

.import __IMPORTS_SIZE__, __EXPORTS_SIZE__, __BSS_SIZE__
.segment "HEAD"
    .word __IMPORTS_SIZE__, __EXPORTS_SIZE__, __BSS_SIZE__
.segment "IMPORTS"
.segment "EXPORTS"
.code

; The MMC3
BANK_SELECT = $8000
BANK_DATA   = $8001

; The sections of an annex, as in level/format/pl-annex.c
.enum
    SECTION_OBJECT_PAGES
    SECTION_SETUP
    SECTION_COLOURS
    SECTION_TILES
    SECTION_PLANTS
    SECTION_ENEMY_PAGES
    SECTION_PASSED_LINKS
    SECTION_OWN_LINKS
    SECTIONS
.endenum

END_OF_LIST = $FF
LOW_NIBBLE  = %00001111

.macro shift_right count
    .repeat count
        lsr
    .endrepeat
.endmacro

.macro copy_word from, to
    lda from
    sta to
    lda from + 1
    sta to + 1
.endmacro
