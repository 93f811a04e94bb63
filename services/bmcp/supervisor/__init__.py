"""`bmcp up`: starts, watches and stops the services, and with --browser a browser too."""
