package dev.bf.backend.elf.internal.windows;

/** The table of functions that an executable imports. */
enum Kernel32 {
  // name | whether the result has 64 bits
  ACQUIRE_LOCK("AcquireSRWLockExclusive", false),
  ADD_EXCEPTION_HANDLER("AddVectoredExceptionHandler", true),
  CREATE_THREAD("CreateThread", true),
  EXIT_PROCESS("ExitProcess", false),
  GET_LAST_ERROR("GetLastError", false),
  GET_STD_HANDLE("GetStdHandle", true),
  READ_FILE("ReadFile", false),
  RELEASE_LOCK("ReleaseSRWLockExclusive", false),
  SET_CTRL_HANDLER("SetConsoleCtrlHandler", false),
  SET_LAST_ERROR("SetLastError", false),
  SLEEP("Sleep", false),
  VIRTUAL_ALLOC("VirtualAlloc", true),
  WAIT_FOR_OBJECT("WaitForSingleObject", false),
  WRITE_FILE("WriteFile", false);

  final String symbol;
  final boolean wide;

  Kernel32(String symbol, boolean wide) {
    this.symbol = symbol;
    this.wide = wide;
  }
}
