@echo off
rem Installs what the tests need, then runs those that work on Windows. With arguments, it runs pytest on those.
setlocal
call "%~dp0venv.cmd" requirements-dev.txt
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
if "%~1"=="" (.venv\Scripts\python.exe -m pytest tests\portable) else .venv\Scripts\python.exe -m pytest %*
