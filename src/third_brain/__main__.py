from third_brain.interfaces.cli.main import main

main()
