# Replace bot.example.org with the name at which Slack reaches app.py.
display_information:
  name: calagent
  description: Books, moves and cancels your meetings
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: calagent
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - chat:write
      - im:history
      - users:read
settings:
  event_subscriptions:
    request_url: https://bot.example.org/slack/events
    bot_events: [app_mention, message.im]
  interactivity:
    is_enabled: true
    request_url: https://bot.example.org/slack/events
