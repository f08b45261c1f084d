/// Sample values for the slot types that an assistant knows by itself, and that its exports do not list.
enum BuiltInSlots {
  /// Values that read the same in any language.
  private static let universal: [(types: [String], values: [String])] = [
    (
      ["number", "numberinteger", "cardinal", "integer"],
      ["1", "2", "3", "4", "5", "7", "10", "12", "25", "60", "81", "140"]
    ),
    (["fourdigitnumber"], ["1024", "1998", "2468", "3071", "5500", "9310"]),
    (["phonenumber"], ["202-555-0143", "555-0178", "4155550122", "020 7946 0321"]),
    (["emailaddress", "email"], ["sam@example.com", "info@example.org", "a.lee@example.net"]),
    (["percentage"], ["5%", "20%", "50%", "75%"]),
    (["alphanumeric"], ["A12", "X7K9", "B4420", "ZT308"]),
    (["time"], ["7:30", "9:00", "12:15", "18:45"]),
    (["date"], ["2024-03-05", "12/10", "1.6.2025"]),
    (
      ["city", "geocity", "uscity", "gbcity", "europecity", "decity", "atcity"],
      [
        "Boston", "Chicago", "London", "New York", "Paris", "San Diego", "Seattle", "Berlin", "Tokyo",
        "Madrid",
      ]
    ),
    (
      ["firstname", "usfirstname", "gbfirstname", "givenname", "person"],
      ["Anna", "David", "Maria", "Omar", "Priya", "Wei"]
    ),
    (["lastname", "uslastname"], ["Garcia", "Kim", "Miller", "Nguyen", "Okafor", "Patel"]),
  ]

  private static let english: [(types: [String], values: [String])] = [
    (
      ["number", "numberinteger", "cardinal", "integer"],
      ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twenty"]
    ),
    (["ordinal"], ["first", "second", "third", "5th", "tenth"]),
    (
      ["date", "datetime"],
      ["today", "tomorrow", "Monday", "next Friday", "this weekend", "March 5th", "the 12th of June"]
    ),
    (["time"], ["noon", "8 am", "3 pm", "half past six", "ten o'clock"]),
    (["duration"], ["ten minutes", "an hour", "two days", "30 seconds", "a week"]),
    (["dayofweek"], ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]),
    (
      ["month"],
      [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
        "November", "December",
      ]
    ),
    (["country", "geocountry"], ["Brazil", "Canada", "France", "India", "Japan", "New Zealand"]),
    (["state", "usstate", "geostate"], ["California", "Florida", "New Jersey", "Ohio", "Texas"]),
    (["color"], ["black", "blue", "dark green", "red", "white", "yellow"]),
    (["language"], ["Arabic", "English", "French", "Japanese", "Spanish"]),
    (["confirmation"], ["yes", "no", "maybe", "sure"]),
  ]

  /// The values for a type such as `AMAZON.US_CITY` or `sys.date`, or none if it is not known.
  static func values(of type: String, locale: String?) -> [String] {
    let parts = type.nameParts
    guard ["amazon", "sys", "snips"].contains(parts.first) else { return [] }
    let isEnglish = locale.map { $0.nameParts.first == "en" } ?? true
    return (universal + (isEnglish ? english : [])).filter { $0.types.contains(parts.dropFirst().joined()) }
      .flatMap(\.values)
  }
}
