from bmcp.cli import main

main(prog_name="bmcp")
