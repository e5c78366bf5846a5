@echo off
rem Runs Basalt's command line on the Java in JAVA_HOME, or else on the PATH. BASALT_JAVA_OPTS adds JVM options.
setlocal
for %%i in ("%~dp0..") do set "root=%%~fi"
if "%~1" == "--classpath" goto classpath

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
rem Basalt writes UTF-8.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "page=%%p"
chcp 65001 >nul <nul
"%java%" -XX:MaxRAMPercentage=75 -XX:+UseParallelGC -Xlog:disable -Xlog:all=warning:stderr %BASALT_JAVA_OPTS% -jar "%root%\basalt-cli.jar" %*
set "status=%errorlevel%"
chcp %page% >nul <nul
exit /b %status%

:classpath
echo %root%\lib\*
