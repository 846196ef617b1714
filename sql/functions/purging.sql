-- What refers to `thoughts` goes by cascade or by its own trigger. Messages hold copies, so they are blanked here.
-- Their rows stay, because their keys are what stops a redelivered message from being saved or sent again.

-- Just enough of a deleted thought to know its words again, when an edit of its message repeats them.
create function trace_of(content text) returns text language sql stable as $$
    select left(encode(sha256(convert_to(content, 'UTF8')), 'hex'), 8)
$$;

create function deleted_from_message(p_message_id bigint, p_contents jsonb) returns text[] language sql stable as $$
    select array(
        select content from inbox, unnest(texts(p_contents)) content
        where id = p_message_id and reply -> 'deleted' ? trace_of(content)
    )
$$;

-- Returns the keys of the messages it blanked.
create function blank_inbox(seq_ids bigint[]) returns text[] language plpgsql as $$
declare
    showing bigint[] := array(
        select id from inbox
        where state <> 'waiting' and thoughts_shown(reply -> 'seq_ids', reply ->> 'text') && seq_ids::text[]
    );
    -- A reply or a button press arrives with the message that it answers.
    quoting bigint[] := array(
        select id from inbox where state <> 'waiting' and thoughts_shown(null, payload::text) && seq_ids::text[]
    );
    own bigint[] := array(
        select (metadata ->> 'message_id')::numeric from thoughts
        where seq_id = any (seq_ids) and jsonb_typeof(metadata -> 'message_id') = 'number'
        union
        select id from inbox
        where id = any (showing) and reply ->> 'kind' in ('captured', 'updated') and numbers(reply -> 'seq_ids') && seq_ids
        union  -- a reply that was given a file of its own making, as "Add to calendar" is
        select id from inbox join message_media on message_id = id where id = any (showing) and reply -> 'files' ? media_id
    );
begin
    own := own || array(  -- every version of an edited message, and every part of an album or paste
        select other.id from inbox m, unnest(m.ref || texts(m.payload -> 'parts')) part, inbox other
        where m.id = any (own) and other.chat = m.chat and other.ref = part
    );
    quoting := quoting || array(
        select answer.id from inbox m join inbox answer on answer.chat = m.chat and replied_to(answer.payload) = m.ref
        where m.id = any (own) and answer.state <> 'waiting'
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
    update inbox m
    set reply = '{"kind": "answered", "text": "This showed a thought that was deleted for good.",
                  "seq_ids": [], "buttons": [], "files": [], "offer": null}'::jsonb
        || jsonb_build_object('deleted', texts(reply -> 'deleted') || array(
            select trace_of(content) from thoughts
            where metadata ? 'message_id' and metadata -> 'message_id' = to_jsonb(m.id) and seq_id = any (seq_ids)
        ))
    where id = any (own || showing);
    update inbox
    set payload = case when payload ? 'callback_query' then '{}' else payload
        #- '{message,reply_to_message}' #- '{message,quote}'
        #- '{edited_message,reply_to_message}' #- '{edited_message,quote}' end
    where id = any (quoting);
    return array(select key from inbox where id = any (own || showing || quoting));
end $$;

-- One that has not left yet is withdrawn.
create function blank_outbox(deleted bigint[]) returns text[] language plpgsql as $$
declare
    blanked text[] := array(
        select key from outbox where seq_ids && deleted or thoughts_shown(null, body ->> 'text') && deleted::text[]
    );
begin
    update outbox set body = '{}', seq_ids = '{}', state = 'sent', error = null, lease = null, holder = null
    where key = any (blanked);
    return blanked;
end $$;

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
