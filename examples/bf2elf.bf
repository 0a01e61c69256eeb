[ A Brainfuck compiler in Brainfuck. It reads a source and writes an x86-64 Linux executable:

    bf bf2elf.bf < hello.bf > hello && chmod +x hello && ./hello
    bf bootstrap bf2elf.bf

  It needs 8-bit cells. The source ends at the end of input or at a zero byte, and may hold up
  to two million commands. If its brackets do not match, the output is an error message.

  THE CODE THAT IT WRITES

  Register rsi is the pointer, and edx is always 1, so that dh is always 0. Each command becomes
  eight bytes, padded with a no-op. A run of n equal commands, up to 255, becomes one.

    +   80 06 n  0f 1f 44 00 00   add byte (rsi), n
    -   80 2e n  0f 1f 44 00 00   sub byte (rsi), n
    >   81 c6 n  00 00 00 66 90   add esi, n
    <   81 ee n  00 00 00 66 90   sub esi, n
    .   89 d0 89 d7 0f 05 66 90   mov eax, edx;  mov edi, edx;  syscall     write(1, rsi, 1)
    ,   31 c0 31 ff 0f 05 66 90   xor eax, eax;  xor edi, edi;  syscall     read(0, rsi, 1)
    [   38 36 0f 84 d  d  d  00   cmp (rsi), dh;  je forwards by d bytes
    ]   38 36 0f 85 d  d  d  ff   cmp (rsi), dh;  jne backwards by as many

  The executable has 8-bit cells, 2^26 of them on each side, and a read at the end of input
  leaves its cell unchanged. It does not check that the pointer stays on the tape.

  THE COMPILER'S OWN TAPE

  A forward jump cannot be written before its target is known, nor the header before the size
  of the file. So step 1 builds all the code on the tape, in a record of 14 cells for each
  instruction. Step 2 measures it, and step 3 writes it.

    Cell   0     1  2  3   4     5    6 to 13
           done  X  Y  Z   flag  run  the eight bytes of code

    done   1, but 0 in an opening bracket that still waits for its partner. A walk to the left
           over records that are done thus stops at the bracket that the next one closes.
    X Y Z  scratch. A walk carries a distance along in them, with its low byte in X.
    flag   scratch, to turn "if not zero" into "if zero".
    run    the command, as long as another like it may join this instruction; otherwise 0.

  The first record holds no code and is never done. Only its last cell is 1, to tell it apart.

  Bytes are built from their hexadecimal digits: a loop adds the high digit sixteen times, and
  then the low one is added once. Long moves are written in groups of seven.
]

>>>>>>> >>>>>>+ >>                    mark the first record and go to X of the second


=== STEP 1: translate each command into the record under the pointer ===

,[
  [->+>+>>+<<<<]                      copy the character to Y and Z and run
  <<<<<<< <<<
  [->>>>>>> >>>+>-<<<<<<< <<<<]       take the run of the previous record from Y
  >>>>>>> >>>
  [-<<<<<<< <<<+>>>>>>> >>>]          and restore that run
  >>>+<<                              raise the flag

  [[-]                                if Y is not zero then the character continues no run

    A switch on Z: take away the gap from each command to the next and go one loop deeper
    for as long as something is left; the first case on the way out lowers the flag
    and ends on the flag of a fresh record so that all later cases are skipped

    ++++++[->-------<]>-                43 is plus
    [-                                  44 is comma
      [-                                45 is minus
        [-                              46 is full stop
          [--------------               60 is left
            [--                         62 is right
              [<++++[->-------<]>-      91 is opening bracket
                [--                     93 is closing bracket
                  [
                    [-]>->[-]<<         anything else is a comment

                  ]>[-                CLOSING BRACKET: 38 36 0f 85 00 00 00 ff
                    <<<<+>>>>>[-]<      it is done and starts no run
                    ++++++++++++++++[- >>+++ >+++ > >++++++++ <<<<<]
                    >>++++++++ >++++++ >+++++++++++++++ >+++++ > > > >-
                    <<<<<<< <<<<<<

                    [                   walk left to its partner and count 8 for each step
                      >++++++++>>>+<<<    add 8 to X and raise the flag
                      [>>>-<<<            unless X has wrapped to zero lower the flag
                        [-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]  and move X one record left
                      ]
                      >>>[<<+             a raised flag is a carry into Y
                        [>>-<<              unless Y has wrapped to zero lower the flag
                          [-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]  and move Y
                        ]
                        >>[-<+>]            a flag that is still raised is a carry into Z
                      ]
                      <[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]  move Z
                      <[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]  move Y if it is still here
                      <<<<<<< <<<<<<< <<
                    ]

                    +                   the partner is done
                    >[->>>>>>> >>+<<<<<<< <<]  once X and Y and Z are in its jump
                    >[->>>>>>> >>+<<<<<<< <<]
                    >[->>>>>>> >>+<<<<<<< <<]
                    >>>>>>> >>>>

                    [                   walk back and count down for the negative distance
                      >>>>+<<<            raise the flag
                      [>>>-<<<            unless X is zero lower the flag
                        [->>>>>>> >>>>>>>+<<<<<<< <<<<<<<]  and move X one record right
                      ]
                      >>>[<<              a raised flag is a borrow from Y
                        [>>-<<              unless Y is zero lower the flag
                          [->>>>>>> >>>>>>>+<<<<<<< <<<<<<<]  and move Y
                        ]
                        ->>[-<->]           a flag that is still raised is a borrow from Z
                      ]
                      <[->>>>>>> >>>>>>>+<<<<<<< <<<<<<<]  move Z
                      <[->>>>>>> >>>>>>>+<<<<<<< <<<<<<<]  move what is left in Y
                      >>>>>>> >>>>>>--------<  take 8 from X
                    ]

                    >[-<<<<<+>>>>>]     this record is fresh: put X and Y and Z
                    >[-<<<<<+>>>>>]     into the jump of the closing bracket before it
                    >[-<<<<<+>>>>>]
                    >
                  ]<

                ]>[-                  OPENING BRACKET: 38 36 0f 84 00 00 00 00
                  >[-]<                 it is not done and starts no run
                  ++++++++++++++++[- >>+++ >+++ > >++++++++ <<<<<]
                  >>++++++++ >++++++ >+++++++++++++++ >++++
                  >>>>>>> >>
                ]<

              ]>[-                    RIGHT: 81 c6 01 00 00 00 66 90
                <<<<+>>>>               it is done
                ++++++++++++++++[- >>++++++++ >++++++++++++ > > > > >++++++ >+++++++++ <<<<<<< <<]
                >>+ >++++++ >+ > > > >++++++ >
                >>>>>
              ]<

            ]>[-                      LEFT: 81 ee 01 00 00 00 66 90
              <<<<+>>>>                 it is done
              ++++++++++++++++[- >>++++++++ >++++++++++++++ > > > > >++++++ >+++++++++ <<<<<<< <<]
              >>+ >++++++++++++++ >+ > > > >++++++ >
              >>>>>
            ]<

          ]>[-                        FULL STOP: 89 d0 89 d7 0f 05 66 90
            <<<<+>>>>>[-]<              it is done and starts no run
            ++++++++++++++++[-
              >>++++++++ >+++++++++++++ >++++++++ >+++++++++++++ > > >++++++ >+++++++++ <<<<<<< <<
            ]
            >>+++++++++ > >+++++++++ >+++++++ >+++++++++++++++ >+++++ >++++++ >
            >>>>>
          ]<

        ]>[-                          MINUS: 80 2e 01 0f 1f 44 00 00
          <<<<+>>>>                     it is done
          ++++++++++++++++[- >>++++++++ >++ > > >+ >++++ <<<<<<<]
          >> >++++++++++++++ >+ >+++++++++++++++ >+++++++++++++++ >++++
          >>>>>>>
        ]<

      ]>[-                            COMMA: 31 c0 31 ff 0f 05 66 90
        <<<<+>>>>>[-]<                  it is done and starts no run
        ++++++++++++++++[- >>+++ >++++++++++++ >+++ > > > >++++++ >+++++++++ <<<<<<< <<]
        >>+ > >+ >- >+++++++++++++++ >+++++ >++++++ >
        >>>>>
      ]<

    ]>[-                              PLUS: 80 06 01 0f 1f 44 00 00
      <<<<+>>>>                         it is done
      ++++++++++++++++[- >>++++++++ > > > >+ >++++ <<<<<<<]
      >> >++++++ >+ >+++++++++++++++ >+++++++++++++++ >++++
      >>>>>>>
    ]
    <<
  ]

  >>[-                                if the flag is still raised then the run goes on
    <[-]>>[-]                           this record stays empty
    <<<<<<< <<<<+                       add 1 to n in the previous one
    [->>>>>>>+>+<<<<<<< <]              copy n to X
    >>>>>>> >[-<<<<<<< <+>>>>>>> >]
    >>+<<<+[[-]>>>-<<<]                 if n is 255
    >>>[-
      <<<<<<< <<<<<<[-]>>>>>>> >>>>>>     the run must end there
    ]
  ]

  <<<,                                read the next character into X
]


=== STEP 2: end the program and measure it ===

The last instruction is exit(0): 6a 3c 58 31 ff 0f 05 90
which is push 60; pop rax; xor edi with itself; syscall

<+>>>>
++++++++++++++++[- >>++++++ >+++ >+++++ >+++ > > > >+++++++++ <<<<<<< <<]
>>++++++++++ >++++++++++++ >++++++++ >+ >- >+++++++++++++++ >+++++
<<<<<<< <

+++++++++++[-<<<++++++++++++++++>>>]  184 bytes will come before the first record
<<<++++++++<

[                                     the same walk to the left as for a closing bracket
  >++++++++>>>+<<<
  [>>>-<<<[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]]
  >>>[<<+[>>-<<[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]]>>[-<+>]]
  <[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]
  <[-<<<<<<< <<<<<<<+>>>>>>> >>>>>>>]
  <<<<<<< <<<<<<< <<
]


=== STEP 3: write the file ===

If the brackets match then the walk has stopped on the first record
and X and Y and Z hold the size of the file

>>>>>>> >>>>>+>                       raise a flag beside the mark of the first record
[-<-<<<<<<<                           if the mark is there go to cell 5 and build each byte in it

  The ELF header

  <+++++++[->++++++++++++++++<]>+++++++++++++++.[-]     7f
  <++++[->++++++++++++++++<]>+++++.                     45 E
  +++++++.                                              4c L
  ------.[-]                                            46 F
  ++.[-]                                                02 for 64 bits
  +..[-]                                                01 for low byte first and version 01
  .........                                             padding
  ++.[-].                                               type: 2 is an executable
  <+++[->++++++++++++++++<]>++++++++++++++.[-].         machine: 3e is amd64
  +.[-]...                                              version: 1
  <+++++++++++[->++++++++++++++++<]>.[-].               entry point: 4000b0
  <++++[->++++++++++++++++<]>.[-].....                    which is just past the headers
  <++++[->++++++++++++++++<]>.[-].......                segment headers: at offset 40
  ........                                              section headers: none
  ....                                                  flags: none
  <++++[->++++++++++++++++<]>.[-].                      size of this header: 40
  <+++[->++++++++++++++++<]>++++++++.[-].               size of a segment header: 38
  ++.[-].                                               number of segments: 2
  ......                                                sections: none

  The first segment is the whole file

  +.[-]...                                              type: 1 is loaded into memory
  +++++.[-]...                                          access: 5 is read and execute
  ........                                              offset in the file: 0
  ..<++++[->++++++++++++++++<]>.[-].....                address: 400000
  ........                                              physical address: unused
  <<<<.>.>.>>.....                                      size in the file: X Y Z
  <<<<.>.>.>>.....                                      size in memory: the same
  .++++++++++++++++.[-]......                           alignment: 1000

  The second segment is the tape which the kernel fills with zeros

  +.[-]...                                              type: 1 is loaded into memory
  ++++++.[-]...                                         access: 6 is read and write
  ........                                              offset in the file: 0
  ...++++++++++++++++.[-]....                           address: 10000000
  ........                                              physical address: unused
  ........                                              size in the file: 0
  ...++++++++.[-]....                                   size in memory: 8000000
  .++++++++++++++++.[-]......                           alignment: 1000

  The program starts by setting its two registers

  <+++++++++++[->++++++++++++++++<]>++++++++++++++.[-]  be moves into esi
  ...++++++++++++++++++++.[-]                           14000000 which is the middle of the tape
  <++++++[->++++++++++++++++<]>++++++++++.[-]           6a pushes
  +.[-]                                                 01
  <+++++[->++++++++++++++++<]>++++++++++.[-]            5a pops it into rdx

  Then comes the code of each record

  >>>>>>> >>[>>>>>>.>.>.>.>.>.>.>.>]
  >                                   end beside a zero so that the loop below is skipped
]

<[                                    if the flag is still raised then complain
  +++++++[-<++++++++++++++<++++++++++++>>>++++<]        112 and 96 and 32
  <+++++.-------.-.<+.>+++++++.<++.+++++.---.-.>>>.     unmatched
  <<<--.>--.<-.++.++++++++.------.>++.>                 bracket
  ++++++++++.[-]                                        and a line feed
]
