10 FOR i = 0 TO 255
20 PLOT i, 88 + 80 * SIN (i / 20)
30 PRINT AT 0, 0; i * i; " "; STR$ SQR i
40 NEXT i
50 CLS : GO TO 10
