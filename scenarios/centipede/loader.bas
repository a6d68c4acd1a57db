# Black ink, and a print position in a dark row, keep the tape's messages off the picture.
10 BORDER 0: PAPER 0: INK 0: CLEAR 32767
20 LOAD "" SCREEN$
30 PRINT AT 19,0;
40 LOAD "" CODE
50 RANDOMIZE USR 32768
