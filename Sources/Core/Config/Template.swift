extension Config {
    /// The commented default, config/gets.toml, from which the first edit starts.
    package static let template: String = """
        # Check 'em: which codes are GETs, and how you hear of them.
        # Save this file and checkemd follows at once. Every key is optional; these are the defaults.

        # A kind's own line beats its type's, and its type's beats its tier's.
        # "checkem gets" lists them all.
        [gets]
        ultra-rare = true
        rare = true
        common = false
        # physics = false
        # palindrome = true

        # Your own kinds. In a mask, ? is any digit, and a letter is the same digit wherever it appears.
        # [[custom]]
        # name = "birthday"
        # title = "Birthday GET"
        # codes = ["140389", "??1337"]

        [notify]
        sound = true
        show-code = true              # false keeps kind and digits off a shared screen
        heads-up = "5m"               # a warning this long before a GET; "off" for none
        heads-up-from = "ultra-rare"  # the commonest tier that gets one
        # daily-best = 5              # at most this many GETs a day, the best; 0 announces all
        # quiet-hours = ["23:00-07:00", "mon-fri 09:00-12:00"]
        # mute = ["Bank"]             # every account that matches one of these
        # mute-groups = ["Finance"]   # and every account in one of these groups

        [privacy]
        hide-codes = false            # true shows dots in the window, list, watch and the bar
        search = true                 # false keeps accounts out of GNOME's and KDE's search

        [backup]
        # folder = "~/Backups/checkem"  # "checkem backup --to FOLDER" sets this, with a password
        keep = 10                     # and the last of each month

        # A folder that a phone's Aegis backups arrive in; "checkem follow FOLDER" adds one.
        # [[follow]]
        # folder = "~/Sync/Aegis"

        [horizon]
        days = 7                      # whole local days, 2 to 366; rolls on at midnight
        # workers = 3                 # the default leaves one core free

        [icons]
        # url = "https://icons.example/{domain}"  # asked only when you fetch icons

        """
}
