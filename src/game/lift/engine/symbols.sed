# Turns the enums of the headers of symbols into those of ca65.
/^enum {$/,/^};$/!d
s/^enum {$/.enum/p
s/^};$/.endenum/p
s/0x/$/g
s/^ *\(PL_[^,]*\),.*/\1/p
