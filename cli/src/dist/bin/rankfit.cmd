@echo off
rem Runs rankfit from its unpacked archive. Honours JAVA_HOME and JAVA_OPTS.
setlocal

set "RANKFIT_JAVA=java"
if defined JAVA_HOME set "RANKFIT_JAVA=%JAVA_HOME%\bin\java"

rem The JVM refuses two collectors. "set J" lists JAVA_OPTS, JDK_JAVA_OPTIONS and JAVA_TOOL_OPTIONS.
set "RANKFIT_COLLECTOR="
set J 2>nul | findstr /r /c:"+Use[A-Za-z1]*GC" >nul || set "RANKFIT_COLLECTOR=-XX:+UseSerialGC -Xmn16m"

"%RANKFIT_JAVA%" "@%~dp0..\lib\jvm.options" %RANKFIT_COLLECTOR% %JAVA_OPTS% -jar "%~dp0..\rankfit.jar" %*
exit /b %ERRORLEVEL%
