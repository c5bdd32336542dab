@echo off
rem Runs meanfield. JAVA_HOME chooses the Java, and JAVA_OPTS adds options for it, such as -Xmx16g.
setlocal DisableDelayedExpansion

set "MEANFIELD_HOME=%~dp0.."
set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"

set "VERSION=0"
for /f "tokens=2-4" %%a in ('call "%JAVA%" -fullversion 2^>^&1') do if "%%a %%b"=="full version" set "VERSION=%%~c"
for /f "delims=.+-" %%a in ("%VERSION%") do set "MAJOR=%%a"
if %MAJOR% lss 17 goto no_java

set COLLECTOR="@%MEANFIELD_HOME%\launcher\collector.options"
set "CHOSEN=none %JAVA_OPTS% %JDK_JAVA_OPTIONS% %JAVA_TOOL_OPTIONS% %_JAVA_OPTIONS%"
set "CHOSEN=%CHOSEN:"=% "
if not "%CHOSEN:GC =%"=="%CHOSEN%" set "COLLECTOR="

rem ALL-SYSTEM below brings in jdk.incubator.vector. Naming that module would stop a Java that lacks it.
rem The program prints UTF-8, so the console is switched to it for the length of the run.
set "CODE_PAGE="
for /f "tokens=2 delims=:." %%a in ('chcp') do set "CODE_PAGE=%%a"
if defined CODE_PAGE chcp 65001 >nul
"%JAVA%" "@%MEANFIELD_HOME%\launcher\jvm.options" --add-modules ALL-SYSTEM %COLLECTOR% %JAVA_OPTS% -cp "%MEANFIELD_HOME%\lib\*" meanfield.cli.Main %*
set "STATUS=%ERRORLEVEL%"
if defined CODE_PAGE chcp %CODE_PAGE% >nul
exit /b %STATUS%

:no_java
echo meanfield: "%JAVA%" is missing or too old; install a JRE, 17 or newer, and put it on the PATH or set JAVA_HOME to it 1>&2
exit /b 1
