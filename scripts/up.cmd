@echo off
rem Installs bmcp into .venv if need be, then runs `bmcp up` with the given arguments.
call "%~dp0venv.cmd" requirements.txt
if errorlevel 1 exit /b 1
echo For the bmcp command in another terminal, run: %~dp0..\.venv\Scripts\bmcp 1>&2
"%~dp0..\.venv\Scripts\bmcp.exe" up %*
