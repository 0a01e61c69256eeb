@echo off
rem Starts bf from a checkout on Windows. It first builds if any source is newer than the copy that
rem the last build kept, and lays the result out as an archive does.
setlocal
set "BF_STORE=%~dp0target\launcher\windows"
pushd "%~dp0"
call :provide bf-cli lib lib
if errorlevel 1 exit /b 1
if "%~1"=="playground" call :provide playground site share\playground "playground\src examples"
if errorlevel 1 exit /b 1
popd
"%BF_STORE%\bin\bf.cmd" %*

rem Arguments: a module, the folder that it makes, where that goes, and further folders of sources.
:provide
set "BF_COPY=%BF_STORE%\sources-%1"
set BF_STALE=
if not exist "%BF_STORE%\%3" set BF_STALE=yes
call :sources :compare %4
if not defined BF_STALE exit /b 0
echo bf: building %1 with Maven, which takes a while>&2
for %%d in ("%BF_STORE%\%3" "%BF_STORE%\work" "%BF_COPY%") do if exist %%d rmdir /s /q %%d
call :sources :keep %4
call mvn -B -q -Dquick -Dmaven.test.skip "-Dbuild.root=%BF_STORE%\work" -pl %1 -am package <nul >&2
if errorlevel 1 (
  echo bf: the build failed; it needs JDK 17 or newer and Maven on PATH>&2
  exit /b 1
)
xcopy /y /q bf-dist\src\main\bin\* "%BF_STORE%\bin\" >nul
xcopy /s /y /q "%BF_STORE%\work\%1\%2\*" "%BF_STORE%\%3\" >nul
exit /b

rem Calls a label with each pattern of sources, a name for its copy, and /s to take in subfolders.
:sources
call %1 pom.xml root
for /d %%m in (bf-* backend-*) do (
  call %1 %%m\src\main\* %%m /s
  call %1 %%m\pom.xml %%m
)
for %%d in (%~2) do call %1 %%d\* %%d /s
exit /b 0

rem xcopy lists the files that it would copy, and then their number in the user's language.
:compare
for /f "delims=" %%f in ('xcopy /d /l /y %3 %1 "%BF_COPY%\%2\" 2^>nul') do if exist "%%f" set BF_STALE=yes
exit /b 0

:keep
xcopy /y /q %3 %1 "%BF_COPY%\%2\" >nul 2>nul
exit /b 0
