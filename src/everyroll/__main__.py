from everyroll.cli.main import main

main(prog_name="everyroll")
