/* The opcode map. An opcode is three octal digits x, y and z; each line gives the statement for one
   or for a family, in which `y`, `z` and `indexed` are constants. handlers.inc defines
   OPCODE. */
/* clang-format off */
#define LOW_YS(x, z, ...)  OPCODE(x, 0, z, __VA_ARGS__) OPCODE(x, 1, z, __VA_ARGS__) \
                           OPCODE(x, 2, z, __VA_ARGS__) OPCODE(x, 3, z, __VA_ARGS__)
#define HIGH_YS(x, z, ...) OPCODE(x, 4, z, __VA_ARGS__) OPCODE(x, 5, z, __VA_ARGS__) \
                           OPCODE(x, 6, z, __VA_ARGS__) OPCODE(x, 7, z, __VA_ARGS__)
#define EVEN_YS(x, z, ...) OPCODE(x, 0, z, __VA_ARGS__) OPCODE(x, 2, z, __VA_ARGS__) \
                           OPCODE(x, 4, z, __VA_ARGS__) OPCODE(x, 6, z, __VA_ARGS__)
#define ODD_YS(x, z, ...)  OPCODE(x, 1, z, __VA_ARGS__) OPCODE(x, 3, z, __VA_ARGS__) \
                           OPCODE(x, 5, z, __VA_ARGS__) OPCODE(x, 7, z, __VA_ARGS__)
#define ALL_YS(x, z, ...)  LOW_YS(x, z, __VA_ARGS__) HIGH_YS(x, z, __VA_ARGS__)
#define QUARTER(x, ...)    ALL_YS(x, 0, __VA_ARGS__) ALL_YS(x, 1, __VA_ARGS__) \
                           ALL_YS(x, 2, __VA_ARGS__) ALL_YS(x, 3, __VA_ARGS__) \
                           ALL_YS(x, 4, __VA_ARGS__) ALL_YS(x, 5, __VA_ARGS__) \
                           ALL_YS(x, 6, __VA_ARGS__) ALL_YS(x, 7, __VA_ARGS__)

OPCODE(0, 0, 0, (void)c)                                                     /* NOP */
OPCODE(0, 1, 0, load_af(c, exchange(c, Z80_AF_ALT, get_af(c))))              /* EX AF,AF' */
OPCODE(0, 2, 0, op_djnz(c, false))                                           /* DJNZ e */
OPCODE(0, 3, 0, op_jump_relative(c, true, false))                            /* JR e */
HIGH_YS(0, 0,   op_jump_relative(c, condition(c, y - 4), false))             /* JR cc,e */
EVEN_YS(0, 1,   set_pair(c, y / 2, indexed, cycle_operand_word(c)))          /* LD rr,nn */
ODD_YS(0, 1,    op_add_pair(c, y / 2, indexed))                              /* ADD HL,rr */
LOW_YS(0, 2,    op_move_a(c, get_pair(c, y / 2, false), y % 2))              /* LD (rr),A  A,(rr) */
OPCODE(0, 4, 2, op_move_pair(c, PAIR_HL, indexed, false))                    /* LD (nn),HL */
OPCODE(0, 5, 2, op_move_pair(c, PAIR_HL, indexed, true))                     /* LD HL,(nn) */
OPCODE(0, 6, 2, op_move_a(c, cycle_operand_word(c), false))                  /* LD (nn),A */
OPCODE(0, 7, 2, op_move_a(c, cycle_operand_word(c), true))                   /* LD A,(nn) */
ALL_YS(0, 3,    op_count_pair(c, y / 2, indexed, y % 2))                     /* INC rr, DEC rr */
ALL_YS(0, 4,    op_count(c, y, indexed, false))                              /* INC r */
ALL_YS(0, 5,    op_count(c, y, indexed, true))                               /* DEC r */
ALL_YS(0, 6,    op_load_immediate(c, y, indexed))                            /* LD r,n */
ALL_YS(0, 7,    alu_on_a(c, y))                                              /* RLCA ... CCF */

QUARTER(1,      8 * y + z == 066 ? op_halt(c) : OP_LOAD(c, y, z, indexed))   /* HALT, LD r,r' */
QUARTER(2,      alu_accumulate(c, y, READ_OPERAND(c, z, indexed)))           /* ADD A,r ... CP r */

ALL_YS(3, 0,    op_return_if(c, condition(c, y)))                            /* RET cc */
EVEN_YS(3, 1,   op_pop(c, y / 2, indexed))                                   /* POP rr */
OPCODE(3, 1, 1, op_return(c))                                                /* RET */
OPCODE(3, 3, 1, op_exx(c))                                                   /* EXX */
OPCODE(3, 5, 1, set_pc(c, get_pair(c, PAIR_HL, indexed)))                    /* JP (HL) */
OPCODE(3, 7, 1, op_load_sp(c, indexed))                                      /* LD SP,HL */
ALL_YS(3, 2,    op_jump(c, condition(c, y)))                                 /* JP cc,nn */
OPCODE(3, 0, 3, op_jump(c, true))                                            /* JP nn */
OPCODE(3, 2, 3, op_out_a(c))                                                 /* OUT (n),A */
OPCODE(3, 3, 3, op_in_a(c))                                                  /* IN A,(n) */
OPCODE(3, 4, 3, op_exchange_stack(c, indexed))                               /* EX (SP),HL */
OPCODE(3, 5, 3, op_exchange_de_hl(c))                                        /* EX DE,HL */
OPCODE(3, 6, 3, op_enable_interrupts(c, false))                              /* DI */
OPCODE(3, 7, 3, op_enable_interrupts(c, true))                               /* EI */
ALL_YS(3, 4,    op_call(c, condition(c, y)))                                 /* CALL cc,nn */
EVEN_YS(3, 5,   op_push(c, y / 2, indexed))                                  /* PUSH rr */
OPCODE(3, 1, 5, op_call(c, true))                                            /* CALL nn */
ALL_YS(3, 6,    alu_accumulate(c, y, cycle_operand(c)))                      /* ADD A,n ... CP n */
ALL_YS(3, 7,    op_restart(c, 8 * y))                                        /* RST */

/* Prefixes, which lead to other handlers. */
OPCODE(3, 1, 3, (void)c)                                                     /* CB */
OPCODE(3, 3, 5, (void)c)                                                     /* DD */
OPCODE(3, 5, 5, (void)c)                                                     /* ED */
OPCODE(3, 7, 5, (void)c)                                                     /* FD */
/* clang-format on */

#undef OPCODE
