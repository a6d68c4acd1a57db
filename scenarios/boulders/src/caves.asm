; The caves. @ is the player, . ground, # bricks, ~ goo, * a gem, O a stone and X the exit.

CAVES           EQU 3

caves:
        DEFM "@..O..*."
        DEFM "........"
        DEFM ".#O. ##."
        DEFM ".#*. O.."
        DEFM ".##. .O."
        DEFM "....~.*."
        DEFM ".O.####."
        DEFM ".*.....X"

        DEFM "@.O  #*O"
        DEFM ".### #.."
        DEFM ".O.. .O."
        DEFM ".*.#~#.."
        DEFM ".O.###.~"
        DEFM "...O.O.*"
        DEFM "#~.*.*.."
        DEFM "X...#..."

        DEFM "O*O.@.O*"
        DEFM ".....#O."
        DEFM "O#.#...."
        DEFM "*..O. ~."
        DEFM ".#.###.."
        DEFM ".O..*O.."
        DEFM ".*~.O..~"
        DEFM "...#...X"
