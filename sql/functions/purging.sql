-- What refers to `thoughts` goes by cascade or by its own trigger. Messages hold copies, so they are blanked here.
-- Their rows stay, because their keys are what stops a redelivered message from being saved or sent again.

create function cites(words text, seq_ids bigint[]) returns boolean language sql immutable as $$
    select words ~ ('#(' || array_to_string(seq_ids, '|') || ')(?!\d)')
$$;

-- Returns the keys of the messages it blanked.
create function blank_inbox(seq_ids bigint[]) returns text[] language plpgsql as $$
declare
    showing bigint[] := array(
        select id from inbox
        where cites(reply ->> 'text', seq_ids)
           or exists (select from unnest(seq_ids) n where reply -> 'seq_ids' @> to_jsonb(n))
    );
    -- A reply or a button press arrives with the message that it answers.
    quoting bigint[] := array(select id from inbox where state = 'finished' and cites(payload::text, seq_ids));
    own bigint[] := array(
        select (metadata ->> 'message_id')::numeric from thoughts
        where seq_id = any (seq_ids) and jsonb_typeof(metadata -> 'message_id') = 'number'
        union
        select id from inbox
        where id = any (showing) and reply ->> 'kind' in ('captured', 'updated') and numbers(reply -> 'seq_ids') && seq_ids
    );
begin
    own := own || array(select id from inbox where (payload ->> 'part_of')::bigint = any (own));  -- of an album or paste
    own := own || array(  -- every version of an edited message
        select version.id from inbox m join inbox version using (chat, ref) where m.id = any (own)
    );
    delete from route_lessons where message_id = any (own);
    -- Such as the recording of a message that reworded it. The files of the thought itself go by a trigger.
    delete from media m
    where id in (select media_id from message_media where message_id = any (own))
      and not exists (select from message_media where media_id = m.id and message_id <> all (own))
      and not exists (
          select from thoughts
          where metadata ? 'files' and metadata -> 'files' @> jsonb_build_array(jsonb_build_object('id', m.id))
      );
    update inbox set payload = '{}', said = '', error = null, state = 'finished', lease = null, holder = null
    where id = any (own);
    update inbox
    set reply = '{"kind": "answered", "text": "This showed a thought that was deleted for good.",
                  "seq_ids": [], "buttons": [], "files": [], "offer": null}'
    where id = any (own || showing);
    update inbox set payload = '{}' where id = any (quoting);
    return array(select key from inbox where id = any (own || showing || quoting));
end $$;

-- One that has not left yet is withdrawn.
create function blank_outbox(deleted bigint[]) returns text[] language sql as $$
    with blanked as (
        update outbox set body = '{}', seq_ids = '{}', state = 'sent', error = null, lease = null, holder = null
        where seq_ids && deleted or cites(body ->> 'text', deleted)
        returning key
    )
    select array(select key from blanked)
$$;

create function purge_thoughts(p_seq_ids jsonb) returns void language plpgsql as $$
declare
    deleted bigint[] := numbers(p_seq_ids);
    blanked text[] := blank_inbox(deleted) || blank_outbox(deleted);
begin
    -- Leasing a message leaves a copy of its row among the remembered results.
    update commits
    set result = (
        select jsonb_agg(case when part ->> 'key' = any (blanked) then 'null' else part end order by place)
        from jsonb_array_elements(result) with ordinality parts (part, place)
    )
    where exists (select from jsonb_array_elements(result) part where part ->> 'key' = any (blanked));
    delete from thoughts where seq_id = any (deleted);
end $$;
