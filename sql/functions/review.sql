-- Messages that were refused or could not be handled, and that were neither kept nor dismissed since.
create view unsaved_inbox as
    select m.* from inbox m
    where (state = 'set_aside' or reply ->> 'kind' = 'rejected')
      and (state = 'set_aside' or said <> '')
      and not exists (select from dismissed_messages where message_id = m.id)
      and not exists (select from thoughts where metadata -> 'message_id' = to_jsonb(m.id) and metadata ? 'message_id');

create function unsaved_messages(p_limit integer) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(m order by id desc), '[]') from (select * from unsaved_inbox order by id desc limit p_limit) m
$$;

create function count_unsaved_messages() returns bigint language sql stable as $$
    select count(*) from unsaved_inbox
$$;

create function dismiss_messages(p_ids jsonb) returns void language sql as $$
    insert into dismissed_messages select id from inbox where id = any (numbers(p_ids)) on conflict do nothing
$$;

create function restore_messages(p_ids jsonb) returns void language sql as $$
    delete from dismissed_messages where message_id = any (numbers(p_ids))
$$;

create function requeue_message(p_id bigint) returns void language sql as $$
    update inbox set state = 'waiting', attempts = 0, error = null, reply = null, available_at = now()
    where id = p_id and state = 'set_aside'
$$;
