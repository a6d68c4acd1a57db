; All that the game and its interrupt handler, which are assembled apart, know of each other.

GAME            EQU 23981       ; just above the loader, so that it fits a 16K machine
VECTOR_PAGE     EQU $28         ; the word at $28FF in the ROM is 32348
HANDLER         EQU 32348
FLAG_POINTER    EQU HANDLER + 2 ; the game stores its flag's address here
