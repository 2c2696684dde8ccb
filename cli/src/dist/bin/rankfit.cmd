@echo off
rem Runs rankfit from its unpacked archive. Honours JAVA_HOME and JAVA_OPTS.
setlocal

set "RANKFIT_JAVA=java"
if defined JAVA_HOME set "RANKFIT_JAVA=%JAVA_HOME%\bin\java"

rem The user's settings win, and the JVM refuses two collectors. The lists hold JAVA_OPTS, JDK_JAVA_OPTIONS,
rem JAVA_TOOL_OPTIONS and _JAVA_OPTIONS.
set "RANKFIT_COLLECTOR="
(set J & set _J) 2>nul | findstr /r /c:"+Use[A-Za-z1]*GC" >nul || set "RANKFIT_COLLECTOR=-XX:+UseSerialGC -Xmn16m"
set "RANKFIT_HEAP="
(set J & set _J) 2>nul | findstr /c:"MaxRAMPercentage" /c:"MaxRAMFraction" >nul || set "RANKFIT_HEAP=-XX:MaxRAMPercentage=75"

set "RANKFIT_VECTORS=--add-modules=jdk.incubator.vector"
"%RANKFIT_JAVA%" %RANKFIT_VECTORS% -version <nul >nul 2>&1 || set "RANKFIT_VECTORS="

"%RANKFIT_JAVA%" "@%~dp0..\lib\jvm.options" %RANKFIT_VECTORS% %RANKFIT_HEAP% %RANKFIT_COLLECTOR% %JAVA_OPTS% -jar "%~dp0..\rankfit.jar" %*
exit /b %ERRORLEVEL%
